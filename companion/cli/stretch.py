"""Shows the checks that a move has just made."""

from companion.app import App
from companion.campaign.game import Game, opened
from companion.campaign.log import summary
from companion.campaign.moves import Stretch
from companion.campaign.scene import Scene, lingering
from companion.campaign.shapes import Shaper
from companion.cli import output
from companion.store.record import Lack
from companion.views import log, weather
from companion.views.page import GAP, Line, Page

LISTED_DAYS = 7  # a longer stretch is only summed up


def show_stretch(app: App, stretch: Stretch) -> None:
    with opened(app, campaign=stretch.campaign) as game:
        if output.wants("json"):
            checks = game.record.between(stretch.first, stretch.last, stretch.region)
            output.write(log.as_json(map(Shaper(game).for_gm, checks)))
        else:
            output.show_page(_page(game, stretch))


def _page(game: Game, stretch: Stretch) -> Page:
    _, first, last, only = stretch
    shaper, units = Shaper(game), game.app.settings.units
    regions = [region for region in game.regions if only in (None, region.number)]
    if first < last and last.day - first.day <= LISTED_DAYS:
        checks = map(shaper.for_gm, game.record.between(first, last))
        yield from log.log_page(checks, units, len(regions) > 1)
        yield GAP
    if last.day - first.day > LISTED_DAYS or (first < last and last.period.word == "daily"):
        summaries = [summary(game, region, first, last) for region in regions]
        yield from log.summary_page(summaries, game.label(first.day), game.label(last.day))
        yield GAP
    latest = [game.latest(region, last) for region in regions]
    scenes = [Scene(shaper.for_gm(check), lingering(game, check)) for check in latest]
    yield from weather.now_page(scenes, units)
    if first == last and (rolled := [check for check in latest if check.rolls]):
        dice = (log.dice(shaper.for_gm(check)) for check in rolled)
        yield Line(f"d12: {' · '.join(dice)}", style="dim", indent=2)
    if any(check.inputs.lack is Lack.USED_UP for check in latest):
        days = game.campaign.options.reading_days
        yield Line(f"Today's real inputs cover {days} game days; later ones roll unmodified.")
    if game.visible < last:
        yield Line("Played ahead of the live clock: players see each check when its time comes.")
