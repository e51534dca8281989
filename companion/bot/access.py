"""Who may ask what, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.app import App
from companion.bot.naming import Venue
from companion.campaign.engine import Game, find_campaign, read_game
from companion.campaign.engine.regions import Regions
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.sharing import Binding
from companion.store import bindings, campaigns

NOT_SHARED = Message("No weather is shared here.")


class Declined(Exception):
    """Carries a message that is safe to show whoever asked. No other failure reaches a player."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Asker(NamedTuple):
    server: int
    channels: tuple[int, ...]  # a thread, and then the channel that it is in
    person: int
    roles: tuple[int, ...]


def admit(app: App, asker: Asker, *, as_gm: bool) -> Binding:
    """Finds the nearest binding, and points the App at its campaign."""
    with app.db.read() as db:
        here, on_hold = bindings.in_server(db, asker.server), campaigns.on_hold(db)
    around = [here[channel] for channel in (*asker.channels, 0) if channel in here]
    if not around:
        link = Venue(asker.server, *asker.channels[-1:]).link
        raise Declined(
            Message(
                "No weather is shared here. A GM can share it with: companion bot bind {link}",
                link=link,
            )
        )
    nearest = around[0]
    if nearest.campaign in on_hold:  # its GMs too may have been withdrawn since the backup
        raise Declined(NOT_SHARED)
    enter(app, nearest)  # first, so that a refusal is in the campaign's language
    # A server's GMs are also those of its channels, but not of another campaign's.
    gms = {gm for each in around if each.campaign == nearest.campaign for gm in each.gms}
    if as_gm and gms.isdisjoint((asker.person, *asker.roles)):
        link = Venue(nearest.server, nearest.channel).link
        raise Declined(
            Message(
                "That is for the GM. If you are the GM, run this on your computer: companion bot "
                "bind {link} --gm {person}",
                link=link,
                person=asker.person,
            )
        )
    return nearest


def enter(app: App, binding: Binding) -> None:
    """Points the App at the binding's campaign."""
    with app.db.read() as db:
        app.campaign = find_campaign(db, binding.campaign).name


@contextmanager
def shared_game(app: App, binding: Binding, *, sky: bool = False) -> Iterator[tuple[Game, Regions]]:
    """Opens the campaign as players know it, with the regions that the binding shares."""
    with read_game(app, sky=sky, players=True) as game:
        regions = [each for each in game.regions if binding.region in (None, each.number)]
        if not regions or game.id != binding.campaign:  # made a secret, or renamed just now
            raise Declined(NOT_SHARED)
        game.dates  # noqa: B018  # read now, or `told_to_asker` could show its file's fault
        yield game, Regions(game.campaign, regions)


@contextmanager
def told_to_asker() -> Iterator[None]:
    """Lets the asker hear a refusal.

    Put only the reading of their words inside: other faults name files.
    """
    try:
        yield
    except CompanionError as error:
        raise Declined(error.message) from None
