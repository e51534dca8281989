"""The daemon's jobs, and what one run of them, a tick, has to report.

Any part may fail without stopping the others, and a tick may be killed at any moment: the next
one works out afresh, from the database, what is left to do.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

from companion.app import App, Waiting
from companion.campaign.engine import unattended
from companion.errors import placed
from companion.health.daemon_log import DaemonLog, sentence
from companion.messages import Message, Text, plural
from companion.notify import sender
from companion.text import some_of


class Stopped(BaseException):
    """Ends a tick between two steps, or in a wait."""


class Tick:
    def __init__(self, app: App, stop: Event, log: DaemonLog) -> None:
        self.app, self.stop, self.log = app, stop, log
        self.checks = self.posts = 0
        self._faults: dict[Message, list[Text]] = {}
        app.waiting = Waiting.UNSEEN

    @contextmanager
    def guarded(self, subject: Text = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.fault(sentence(error), subject)

    def fault(self, words: Message, subject: Text = "") -> None:
        self._faults.setdefault(words, []).extend(filter(None, [subject]))

    @property
    def faults(self) -> tuple[Message, ...]:
        """Lists the faults. One that many subjects share, such as a full disk, is told once."""
        return tuple(
            placed(some_of(subjects), words) if subjects else words
            for words, subjects in self._faults.items()
        )

    def end_if_stopped(self) -> None:
        if self.stop.is_set():
            raise Stopped


Job = Callable[[Tick], None]


def fetch_weather(tick: Tick) -> None:
    """Keeps real weather in stock. No other job waits for Open-Meteo."""
    if unattended.date_in_doubt(tick.app):
        return
    for place, since in unattended.places_to_stock(tick.app).items():
        tick.end_if_stopped()
        with tick.guarded(place.short_name):
            cache = unattended.stock_place(tick.app, place, since)
            if cache.failing_since and not tick.app.offline:
                fault = (
                    Message("{cause}.")
                    if cache.lasting
                    else Message("{cause}; it will be tried again.")
                )
                tick.fault(fault.given(cause=cache.error), place.short_name)


def make_checks(tick: Tick) -> None:
    for campaign in unattended.due_campaigns(tick.app):
        tick.end_if_stopped()
        try:
            done = unattended.catch_up_from_stock(tick.app, campaign)
        except Exception as error:
            if name := unattended.campaign_name(tick.app, campaign):  # or it was just deleted
                tick.fault(sentence(error), name)
            continue
        if isinstance(done, Message):
            tick.fault(done)
        elif done:
            tick.checks += done.checks
            tick.log.write(
                plural(
                    "{campaign}: made {count} check, to {when}.",
                    "{campaign}: made {count} checks, to {when}.",
                    done.checks,
                    campaign=done.campaign,
                    when=done.latest,
                )
            )


def send_posts(tick: Tick) -> None:
    tick.end_if_stopped()
    with tick.guarded(Message("Posts")):
        tick.posts = sender.deliver(tick.app, tick.stop.is_set).sent
        if tick.posts:
            tick.log.write(plural("Sent {count} post.", "Sent {count} posts.", tick.posts))
        # From the backlog, so that the fault stands between one try and the next.
        for owed in sender.backlog(tick.app):
            if owed.error:
                tick.fault(sender.failing(owed))
        for words in sender.given_up(tick.app):
            tick.fault(words)
