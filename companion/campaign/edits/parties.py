"""Parties: each has its own place in time, and its own region."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.engine.catch_up import edit_game, read_game
from companion.campaign.engine.game import Game
from companion.campaign.engine.parties import change_party, party_named
from companion.errors import CompanionError
from companion.model.actions import Journey, PartyAdded
from companion.model.campaign import FIRST_SLOT
from companion.model.party import Leg, Party
from companion.remedy import Remedy
from companion.store import edits
from companion.text import fold, valid_name

MOST_PARTIES = 50


class PartyInfo(Struct, frozen=True):
    name: str | None  # None in a campaign with no parties
    current: bool
    region: str
    day: int
    date: str
    period: str


class RemovedParty(Struct, frozen=True):
    removed: str


def describe_parties(game: Game) -> list[PartyInfo]:
    """Describes the parties, the current one first."""

    def info(party: Party) -> PartyInfo:
        (day, period), region = game.clock.place_of(party), game.regions.numbered(party.region)
        date = game.dates.label(day)
        return PartyInfo(
            party.name or None, party == game.party, region.name, day, date, period.key
        )

    return list(map(info, game.campaign.parties))


def all_parties(app: App) -> list[PartyInfo]:
    with read_game(app) as game:
        return [info for info in describe_parties(game) if info.name]


def add(app: App, name: str, region: str | None = None) -> PartyInfo:
    """Adds a party, which starts from what players have seen and becomes the current one."""
    with edit_game(app, hold=True) as game:
        named = [party for party in game.campaign.parties if party.name]
        if len(named) >= MOST_PARTIES:
            raise CompanionError(
                "A campaign can have {most_parties} parties; remove one first.",
                most_parties=MOST_PARTIES,
            )
        start = game.clock.visible
        journey: tuple[Leg, ...] = (Leg(start, game.regions.named(region).number),)
        number = max((party.number for party in named), default=0) + 1
        nameless = None if named else game.party
        if nameless:  # the first party has made the journey so far
            journey = nameless.no_later_than(start).journey + (journey if region else ())
        game.remember(PartyAdded(game.clock.cursor, number, nameless))
        return _put_first(game, Party(number, _unused(game, name), start, journey), named)


def use(app: App, name: str) -> PartyInfo:
    with edit_game(app, hold=True) as game:
        return _put_first(game, party_named(game, name), game.campaign.parties)


def rename(app: App, name: str, new_name: str) -> PartyInfo:
    with edit_game(app, hold=True) as game:
        party = party_named(game, name)
        place = game.campaign.parties.index(party)
        change_party(game, replace(party, name=_unused(game, new_name, but=party)))
        return describe_parties(game)[place]


def remove(app: App, name: str, reveal: bool = False) -> RemovedParty:
    """Removes a party. On the table clock, players then see what the other parties have met."""
    with edit_game(app, hold=True) as game:
        party, seen = party_named(game, name), game.clock.visible
        game.update(parties=tuple(each for each in game.campaign.parties if each != party))
        game.moved_to(game.clock.cursor)
        if game.clock.visible > seen and not reveal:
            raise CompanionError(
                "Without {party}, players would see the weather up to {when}; allow that with "
                "{reveal}, or advance that party first.",
                party=party.name,
                when=game.dates.when(game.clock.visible),
                reveal=Remedy.REVEAL,
            )
        edits.forget_actions(game.db, game.id)  # they may be its moves
        return RemovedParty(party.name)


def go(app: App, region_name: str) -> PartyInfo:
    """Moves the party to a region. No time passes."""
    with edit_game(app, hold=True) as game:
        region = game.regions.named(region_name)
        if region == game.regions.lead:
            raise CompanionError(
                "The party is already in {region}; name another region.", region=region.name
            )
        party = game.party or Party(1, "", None, (Leg(FIRST_SLOT, game.regions.lead.number),))
        party = replace(party, journey=(*party.journey, Leg(game.clock.here, region.number)))
        info = _put_first(game, party, game.campaign.parties)
        game.remember(Journey(game.clock.cursor, party.number, region.name))
        return info


def _put_first(game: Game, party: Party, others: Iterable[Party]) -> PartyInfo:
    game.update(parties=(party, *(each for each in others if each.number != party.number)))
    return describe_parties(game)[0]


def _unused(game: Game, name: str, but: Party | None = None) -> str:
    name = valid_name(name)
    if any(fold(party.name) == fold(name) for party in game.campaign.parties if party != but):
        raise CompanionError(
            "There is already a party called {name}; choose another name.", name=name
        )
    return name
