"""The daemon's job of running the Discord bot while there is a token."""

from typing import TYPE_CHECKING

from companion.app import App
from companion.bot import setup
from companion.bot.token import bot_id
from companion.daemon.tick import Tick
from companion.health.daemon_log import DaemonLog, sentence
from companion.messages import Message

if TYPE_CHECKING:
    from companion.bot.connection import BotConnection

GRACE = 3.0  # seconds for the bot to take its leave


class BotJob:
    def __init__(self, app: App, log: DaemonLog) -> None:
        self.app, self.log = app, log
        self.connection: BotConnection | None = None
        self._last_failure: Message | None = None

    def follow_token(self, tick: Tick) -> None:
        """Starts or stops the bot as its token changes, so that no restart is needed."""
        token = tick.app.settings.discord_token
        with tick.guarded(Message("Discord bot")):
            if self.connection and self.connection.token != token:
                self.stop()
                self.log.write(Message("Stopped the Discord bot."))
            if bot_id(token) and not self.connection:
                from companion.bot.connection import BotConnection

                tick.end_if_stopped()
                self.connection = BotConnection(self.app, token, self._report)
                self.log.write(Message("Started the Discord bot."))
            for problem in setup.status(tick.app).problems if token else []:
                tick.fault(problem)

    def stop(self) -> bool:
        """Stops the bot, and returns whether it ended in time."""
        connection, self.connection = self.connection, None
        return connection is None or connection.close(GRACE)

    def _report(self, error: Exception) -> None:
        """Logs a failure once, however many players run into it."""
        if (words := sentence(error)) != self._last_failure:
            self._last_failure = words
            self.log.write(Message("Discord bot: {words}", words=words))
