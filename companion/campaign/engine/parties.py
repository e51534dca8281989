"""Finding a campaign's parties, and what each has met."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.campaign.engine.game import Game
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.campaign import Region
from companion.model.party import Party
from companion.remedy import Remedy
from companion.rules.slots import Slot
from companion.text import fold, listed, one_of


def party_named(game: Game, name: str) -> Party:
    named = [party for party in game.campaign.parties if party.name]
    for party in named:
        if fold(party.name) == fold(name):
            return party
    if not named:
        raise CompanionError(
            "There are no parties yet; add one with {add_party}.", add_party=Remedy.ADD_PARTY
        )
    known = one_of(party.name for party in named)
    raise CompanionError(
        "{campaign} has no party '{name}'; choose {known}.",
        campaign=game.campaign.name,
        name=name,
        known=known,
    )


def change_party(game: Game, party: Party) -> None:
    parties = game.campaign.parties
    game.update(parties=tuple(party if each.number == party.number else each for each in parties))


def others_who_met(game: Game, slot: Slot) -> list[str]:
    """Names the parties, other than the current one, that have lived through a check."""
    others = (party for party in game.campaign.parties if party != game.party)
    return [party.name for party in others if game.clock.place_of(party) >= slot]


def stays(game: Game, party: Party) -> Iterator[tuple[Slot, Slot, int]]:
    """Yields the first and last check of each part of its journey, and the region."""
    ends = [*(leg.since for leg in party.journey[1:]), game.clock.place_of(party)]
    for leg, last in zip(party.journey, ends, strict=True):
        if leg.since < last or leg is party.journey[-1]:  # or it only passed through
            yield leg.since, last, leg.region


def leave_region(game: Game, region: Region) -> None:
    """Sends the parties in a region that is about to be removed back to where they were before."""
    other = next(each for each in game.regions if each != region)

    def without(party: Party) -> Party:
        legs = tuple(leg for leg in party.journey if leg.region != region.number)
        return replace(party, journey=legs or (party.journey[0]._replace(region=other.number),))

    game.update(parties=tuple(map(without, game.campaign.parties)))


def tell_of_others(game: Game, slot: Slot) -> None:
    """Tells the GM if an edit changes what another party has lived through."""
    if others := others_who_met(game, slot):
        game.app.notice(
            Message("This also changes the weather that {names} met.", names=listed(others))
        )
