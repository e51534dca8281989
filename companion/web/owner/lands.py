"""What the land picker shows of a choice that is not made yet."""

from starlette.responses import Response

from companion.app import App
from companion.campaign.engine import stored_game
from companion.campaign.setup import calendars, land_previews, lands
from companion.campaign.setup import tables as table_sets
from companion.campaign.setup.game_kinds import GAME_KINDS, KindName
from companion.home import file_name
from companion.markup.year_chart import year_chart
from companion.model import Hemisphere
from companion.sky.place import Place
from companion.tables.model import TableSet
from companion.units import Units
from companion.web.fields import Word
from companion.web.owner.door import Visit
from companion.web.replies import JsonResponse
from companion.web.routes import Routes
from companion.web.town_fields import TownFields

routes = Routes()


class LandFields(TownFields):
    tables: Word = table_sets.USUAL_TABLES
    calendar: Word = "gregorian"
    kind: KindName | None = None
    units: Units | None = None


class ShownLand(LandFields):
    hemisphere: Hemisphere = Hemisphere.AUTO

    def table_set(self, app: App) -> TableSet:
        if town := self.like_town(app):
            return lands.land_like(app, town)
        name = file_name(self.tables)  # a name, and never a path
        return table_sets.look_up(app, name or table_sets.USUAL_TABLES)

    def is_south(self, app: App, tables: TableSet, sky: Place | None = None) -> bool:
        """Says whose seasons it would have. `sky` serves if the form names no town."""
        if self.hemisphere is not Hemisphere.AUTO:
            return self.hemisphere is Hemisphere.SOUTH
        if tables.hemisphere:
            return tables.hemisphere == Hemisphere.SOUTH
        place = self.found(app) if self.place or (self.latitude and self.longitude) else sky
        return place is not None and place.latitude < 0


@routes.post("land")
def land(owner: Visit, body: ShownLand) -> Response:
    """Shows a land in the words of the kind of game that is chosen, or else the campaign's."""
    app = owner.app
    if body.kind:
        sky, voice, weird = None, GAME_KINDS[body.kind].voice, GAME_KINDS[body.kind].weird
    else:
        with stored_game(app) as game:
            sky, options = game.campaign.place, game.campaign.options
        voice, weird = options.voice, options.weird
    tables = body.table_set(app)
    hemisphere = Hemisphere.SOUTH if body.is_south(app, tables, sky) else Hemisphere.NORTH
    shown = land_previews.preview(app, tables, hemisphere, voice, weird)
    units = body.units or app.units
    return owner.part("land", land=shown, chart=year_chart(shown.months, units), units=units)


@routes.post("seasons")
def seasons(owner: Visit, body: ShownLand) -> Response:
    app, tables = owner.app, body.table_set(owner.app)
    spans = land_previews.seasons_on(app, body.calendar, tables, body.is_south(app, tables))
    return owner.part("seasons", seasons=spans)


@routes.post("calendars/land")
def calendars_land(owner: Visit, name: Word) -> Response:
    """Names the tables that came with a calendar, if any did."""
    return JsonResponse({"tables": calendars.own_tables(owner.app, file_name(name))})
