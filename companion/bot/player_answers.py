"""What anyone in a bound channel may ask."""

from companion.app import App
from companion.bot.access import Declined, shared_game, told_to_asker
from companion.bot.embeds import Answer, page_answer
from companion.bot.weather_embeds import current_embeds, history_page, past_embed
from companion.campaign.reports import log
from companion.campaign.reports.briefing import players_briefing
from companion.campaign.reports.checks import CheckShaper
from companion.campaign.reports.player_forecast import guesses, offered
from companion.campaign.reports.rules_credit import rules_credit
from companion.campaign.reports.scene import SceneShaper, hour_now
from companion.messages import Message, _
from companion.model.campaign import Skill
from companion.model.sharing import Binding
from companion.page import Line, Page, Title
from companion.views.ahead import player_forecast_page

USUAL_DAYS, MOST_DAYS = 7, 31  # of history


def weather(app: App, binding: Binding, region: str | None = None, at: str | None = None) -> Answer:
    with shared_game(app, binding) as (game, regions):
        with told_to_asker():
            chosen = regions.chosen(region)
            if at is not None:  # of all that can go wrong, only this is the asker's to hear
                hour_now(game, chosen[0], at)
        return [current_embeds(players_briefing(game, chosen, at), game.units)]


def forecast(
    app: App, binding: Binding, region: str | None = None, skill: str | None = None
) -> Answer:
    with shared_game(app, binding, sky=True) as (game, regions):
        with told_to_asker():
            here, allowed = regions.named(region), offered(game, Skill(skill) if skill else None)
        page = player_forecast_page(guesses(game, [here], allowed), game.units)
        return page_answer(page, game.campaign.name)


def history(
    app: App,
    binding: Binding,
    date: str | None = None,
    region: str | None = None,
    days: int | None = None,
) -> Answer:
    """Gives one day in full, or several as a line each."""
    days = days or (1 if date else USUAL_DAYS)
    with shared_game(app, binding) as (game, regions):
        with told_to_asker():
            here = regions.named(region)
            first, last = log.span(game, log.Search(first=date, days=days))
        checks = list(game.record.between(first, last, here.number))
        if not checks:
            raise Declined(
                Message(
                    "{region} has no weather on record for {date}.",
                    region=here.name,
                    date=game.dates.label(first.day),
                )
            )
        name, units = game.campaign.name, game.units
        if days == 1:
            scenes = map(SceneShaper(game).for_players, checks)
            return [[past_embed(name, scene, units) for scene in scenes]]
        shown = list(map(CheckShaper(game).for_players, checks))
        return page_answer(history_page(shown, units), name)


def licence_notice(app: App, binding: Binding) -> Answer:
    """Gives the source and licence of the rules that the other answers hold."""
    with shared_game(app, binding) as (game, _regions):
        paragraphs = rules_credit(game)
        if not paragraphs:
            raise Declined(Message("The weather here comes with no rules that need a credit."))
        page: Page = [Title(_("The source of the game's rules")), *map(Line, paragraphs)]
        return page_answer(page, game.campaign.name)
