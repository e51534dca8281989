"""Setting the bot up: its token, and the servers and channels where it answers.

Ids leave here as text, since they are too large for JavaScript's numbers.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from companion import locks
from companion.app import App
from companion.bot.directory import Directory, read_directory
from companion.bot.naming import Venue, gm_meant, gm_names, venue_meant, venue_name, venues
from companion.bot.token import MALFORMED, bot_id, cleaned_token, fingerprint, invite_link
from companion.campaign.engine import stored_game
from companion.campaign.setup import options
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.sharing import Binding
from companion.remedy import Remedy
from companion.store import bindings, campaigns, revocations

MOST_GMS = 50  # of one binding

BotState = Literal["no token", "no daemon", "connecting", "connected"]


class DiscordChoice(Struct, frozen=True):
    value: str  # what `bind` and `unbind` take for it
    name: str


class ServerChoices(DiscordChoice, frozen=True):
    channels: list[DiscordChoice]
    gms: list[DiscordChoice]  # its roles, and the people whose names the bot knows


class BindingInfo(Struct, frozen=True):
    campaign: str
    where: DiscordChoice
    whole_server: bool
    region: str | None
    gms: list[DiscordChoice]
    pinned: bool
    secret: bool = False  # its region has become so, and nothing is shared there


class BotStatus(Struct, frozen=True):
    state: BotState
    name: str | None
    invite: str | None
    problems: list[Message]
    servers: list[ServerChoices]  # as the bot last saw them
    bindings: list[BindingInfo]  # of all campaigns


def status(app: App) -> BotStatus:
    token, directory = app.settings.discord_token, read_directory(app.home)
    latest = directory if directory.token == fingerprint(token) else Directory()
    state: BotState = "connected" if latest.connected else "connecting"
    problems = list(latest.problems)
    if not token or not locks.is_running(app.home):
        state, problems = "no daemon" if token else "no token", []
    if token and bot_id(token) is None:
        problems = [MALFORMED]
    with app.db.read() as db:
        bound = [_info(db, directory, each) for each in bindings.all_bindings(db)]
    servers = [_choices(directory, server) for server in directory.servers]
    return BotStatus(state, latest.name or None, invite_link(token), problems, servers, bound)


def set_token(app: App, pasted: str | None) -> BotStatus:
    """Saves the token, or with None forgets it. A running daemon follows within a tick."""
    options.put(app, "discord_token", None if pasted is None else cleaned_token(pasted))
    return status(app)


def bind(
    app: App,
    where: str,
    *,
    whole_server: bool = False,
    region: str | None = None,
    all_regions: bool = False,
    add_gms: Sequence[str] = (),
    remove_gms: Sequence[str] = (),
    pinned: bool | None = None,
) -> BindingInfo:
    """Binds a server or channel to the campaign, or changes what is given and keeps the rest."""
    directory = read_directory(app.home)
    with stored_game(app, write=True) as game:
        venue = venue_meant(directory, where, [*venues(directory), *_bound(game.db)])
        venue = Venue(venue.server) if whole_server else venue
        binding = _bound(game.db).get(venue, Binding(game.id, *venue, region=None))
        if binding.campaign != game.id:
            other = _info(game.db, directory, binding)
            raise CompanionError(
                "{where} is bound to {campaign}; unbind it first, or choose another channel.",
                where=other.where.name,
                campaign=other.campaign,
            )
        if region is not None and game.regions.named(region).secret:
            raise CompanionError("That region is a secret; make it public, or choose another.")
        if region is not None or all_regions:
            binding = replace(binding, region=game.regions.number_of(region))
        if pinned and not venue.channel:
            raise CompanionError("A pinned message needs a channel; bind one, and pin it there.")
        if pinned is not None and pinned != binding.pinned:
            binding = replace(binding, pinned=pinned, message=None, shown=None)
        binding = replace(binding, gms=_changed_gms(directory, binding, add_gms, remove_gms))
        with revocations.recorded(game.db, app.db.path):
            bindings.put(game.db, binding)
        return _info(game.db, directory, binding)


def unbind(app: App, where: str, *, whole_server: bool = False) -> BindingInfo:
    """Takes a server or channel from whichever campaign has it."""
    directory = read_directory(app.home)
    with app.db.write() as db, revocations.recorded(db, app.db.path):
        bound = _bound(db)
        venue = venue_meant(directory, where, [*bound, *venues(directory)])
        venue = Venue(venue.server) if whole_server else venue
        if venue not in bound:
            raise CompanionError(
                "There is no binding for {venue_name}; see {bot}.",
                venue_name=venue_name(directory, venue),
                bot=Remedy.BOT,
            )
        db.execute(bindings.removal(bound[venue]))
        return _info(db, directory, bound[venue])


def _bound(db: Connection) -> dict[Venue, Binding]:
    return {Venue(each.server, each.channel): each for each in bindings.all_bindings(db)}


def _changed_gms(
    directory: Directory, binding: Binding, add: Sequence[str], remove: Sequence[str]
) -> tuple[int, ...]:
    gms = dict.fromkeys([*binding.gms, *(gm_meant(directory, binding.server, gm) for gm in add)])
    for typed in remove:
        if (gm := gm_meant(directory, binding.server, typed)) not in gms:
            raise CompanionError(
                "'{typed}' is not a GM of that binding; see {bot}.", typed=typed, bot=Remedy.BOT
            )
        del gms[gm]
    if len(gms) > MOST_GMS:
        raise CompanionError(
            "A binding can name {most_gms} GMs; name a role that they share.", most_gms=MOST_GMS
        )
    return tuple(gms)


def _info(db: Connection, directory: Directory, binding: Binding) -> BindingInfo:
    venue, names = Venue(binding.server, binding.channel), gm_names(directory, binding.server)
    regions = {each.number: each for each in campaigns.regions_of(db, binding.campaign)}
    region = None if binding.region is None else regions[binding.region]
    return BindingInfo(
        campaign=campaigns.names(db)[binding.campaign],
        where=DiscordChoice(venue.link, venue_name(directory, venue)),
        whole_server=not binding.channel,
        region=region.name if region else None,
        gms=[DiscordChoice(str(gm), names.get(gm, str(gm))) for gm in binding.gms],
        pinned=binding.pinned,
        secret=bool(region and region.secret),
    )


def _choices(directory: Directory, number: int) -> ServerChoices:
    server = directory.servers[number]
    return ServerChoices(
        value=Venue(number).link,
        name=server.name,
        channels=[
            DiscordChoice(Venue(number, channel).link, f"#{name}")
            for channel, name in server.channels.items()
        ],
        gms=[DiscordChoice(str(gm), name) for gm, name in gm_names(directory, number).items()],
    )
