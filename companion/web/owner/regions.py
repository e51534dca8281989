"""The page of regions and parties, and the removal of a region, which only the owner may order."""

from starlette.responses import Response

from companion.campaign.edits import parties
from companion.campaign.engine import stored_game
from companion.campaign.setup import regions
from companion.messages import Message
from companion.web.fields import Word
from companion.web.owner.choices import lands_on_offer
from companion.web.owner.door import Visit
from companion.web.routes import Routes

routes = Routes()


@routes.page("regions")
def all_regions(owner: Visit) -> Response:
    owner.need_campaign()
    with stored_game(owner.app) as game:
        return owner.page(
            "regions",
            lands=lands_on_offer(owner.app),
            regions=game.regions.all,
            numbered=game.regions.numbered,
            parties=[party for party in parties.describe_parties(game) if party.name],
        )


@routes.post("regions/remove")
def remove(owner: Visit, name: Word) -> Response:
    backup = regions.remove(owner.app, name)
    said = Message(
        "Removed {name}. The backup {backup} still has it.", name=name, backup=backup.name
    )
    return owner.done(said, go=owner.at("regions"))
