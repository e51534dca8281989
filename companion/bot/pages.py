"""What the bot's set-up commands print."""

from companion.bot.setup import BindingInfo, BotStatus
from companion.messages import Message, _, _p
from companion.page import GAP, Line, Page
from companion.remedy import Remedy
from companion.text import listed, some_of

NO_TOKEN = Message(
    "There is no bot yet. Make one at https://discord.com/developers/applications with New "
    "Application, press Reset Token under Bot, and give the token to {token}.",
    token=Remedy.BOT_TOKEN,
)
_STATES = {
    "no token": NO_TOKEN,
    "no daemon": Message(
        "It answers only while the background program runs; start it with {start}.",
        start=Remedy.START_DAEMON,
    ),
    "connecting": Message("It is not connected to Discord yet."),
    "connected": Message("It is connected to Discord as {name}."),
}


def bot_state(status: BotStatus) -> Message:
    return _STATES[status.state].given(name=status.name)


def bot_page(status: BotStatus) -> Page:
    yield Line(bot_state(status), _("Bot"))
    yield from (Line(problem, _("Trouble"), "red") for problem in status.problems)
    if status.invite:
        yield Line(status.invite, _("Invite"))
    for server in status.servers:
        yield Line(server.name, _("Server"))
        if server.channels:
            yield Line(some_of(channel.name for channel in server.channels), "")
    for binding in status.bindings:
        yield GAP
        yield from binding_page(binding)
    if status.invite and not status.bindings:
        yield GAP
        yield Line(
            _(
                "Open the invite link to add the bot to your server. Then right-click a channel, "
                "choose Copy Link, and run `companion bot bind LINK`."
            )
        )


def binding_page(binding: BindingInfo) -> Page:
    bound = (
        Message("{campaign} is bound to all of {where}.")
        if binding.whole_server
        else Message("{campaign} is bound to {where}.")
    )
    yield Line(bound.given(campaign=binding.campaign, where=binding.where.name), style="bold")
    yield Line(binding.region or _("all that are not secret"), _("Regions"))
    if binding.secret:
        yield Line(_("That region is a secret; make it public, or choose another."), "", "yellow")
    yield Line(
        listed(gm.name for gm in binding.gms) if binding.gms else _("none named here"), _("GMs")
    )
    if binding.pinned:
        yield Line(_("a message with the current weather"), _p("Discord message", "Pinned"))
