"""Settings by name: the installation's, and the current campaign's house rules."""

import re
from datetime import time
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from companion.app import App
from companion.calendars.clock_time import clock_time, hour_of
from companion.campaign.edits import clock
from companion.campaign.engine import Game, edit_game, find_campaign
from companion.campaign.engine.weirdness import lacks_natural_twins
from companion.campaign.setup.campaigns import require_campaign
from companion.errors import CompanionError
from companion.home import file_name
from companion.languages.names import language_named
from companion.messages import Message
from companion.model import Options
from companion.model.campaign import Weirdness
from companion.settings import SECRETS, Settings, changed, save_setting, setting_name
from companion.sky.climate.reading import parse_drivers
from companion.store import campaigns
from companion.systems.file import find_system, read_system
from companion.systems.model import NO_SYSTEM
from companion.text import fold, one_of

MEANINGS = {
    "units": Message("metric, imperial or both"),
    "api_key": Message("for a paid Open-Meteo plan"),
    "open_meteo_url": Message("a self-hosted Open-Meteo"),
    "race_card": Message("the daily race card in the briefing"),
    "serve": Message("the daemon serves the web page"),
    "serve_port": Message("the web page's port"),
    "serve_lan": Message("the web page is open to the local network"),
    "public_url": Message("the web page's address behind a reverse proxy"),
    "owner_remote": Message("the owner's link works from other machines"),
    "discord_token": Message("the Discord bot's token"),
    "reroll": Message("a reroll of 1, 2, 11 or 12: weird or steady"),
    "match": Message("what must match the row: natural or modified"),
    "two_steps": Message("totals past 3 to 10 move two rows"),
    "rolls": Message("daily, thrice, or auto as the table has it"),
    "voice": Message("the table's own words, or plain ones"),
    "weird": Message("weird weather: magical, natural or off"),
    "reading_days": Message("game days that one session's real weather covers"),
    "times": Message("sun, or three times such as 7:00,12:00,19:00"),
    "system": Message("whose rules to give: 5e, pf2e, none or your own"),
    "players_skill": Message("the best forecast that the almanac offers"),
    "language": Message("of all that you and your players read"),
    "site_url": Message("the published site's address, for its feed"),
    "drivers": Message("also humidity, cloud, wind"),
    "rarity": Message("of weird days: rare, normal or common"),
}


class Setting(NamedTuple):
    name: str
    value: str | int | bool
    campaign: str | None  # or it holds for all


def everything(app: App) -> list[Setting]:
    found = [
        Setting(name, "********" if value and name in SECRETS else value, None)
        for name, value in asdict(app.settings).items()
    ]
    with app.db.read() as db:
        campaign = find_campaign(db, app.campaign) if app.campaign else campaigns.named(db, None)
    if campaign is None:
        return found
    own = _typed(replace(campaign.options, units=app.units))
    shared = [setting for setting in found if setting.name not in own]
    return shared + [Setting(name, value, campaign.name) for name, value in own.items()]


def get(app: App, key: str) -> Setting:
    name = _known(key)
    if name not in Settings.__struct_fields__:
        require_campaign(app)
    return next(setting for setting in everything(app) if setting.name == name)


def put(app: App, key: str, value: str | None) -> Setting:
    """Saves a setting, or with None its default. A house rule applies from the next check."""
    name = _known(key)
    if name == "units" and _has_campaign(app):
        units = app.settings.units if value is None else changed(app.settings, name, value).units
        with edit_game(app, hold=True) as game:
            game.update(options=replace(game.campaign.options, units=units))
    elif name in Settings.__struct_fields__:
        typed = getattr(Settings(), name) if value is None else value
        app.settings = changed(app.settings, name, typed)
        stored = None if value is None else to_builtins(getattr(app.settings, name))
        save_setting(app.home.settings, name, stored)
    else:
        text = str(_typed(Options())[name]) if value is None else value
        if name == "system":
            text = _sound_system(app, text)
        if name == "language":
            text = language_named(text, app.home.languages)
        with edit_game(app, hold=True) as game:
            game.update(options=_changed(game.campaign.options, name, text))
            if name == "times":
                clock.start_segment(game)
            if name == "weird" and game.campaign.options.weird is Weirdness.NATURAL:
                _tell_of_missing_twins(game)
    return get(app, name)


def _tell_of_missing_twins(game: Game) -> None:
    for region in game.regions:
        if lacks_natural_twins(game.seasons.as_written(region)):
            game.app.notice(
                Message(
                    "Some rows of {tables} have no version without magic, so they keep their "
                    "ordinary weather and are only marked as weird.",
                    tables=region.tables,
                )
            )


def _has_campaign(app: App) -> bool:
    with app.db.read() as db:
        return app.campaign is not None or campaigns.named(db, None) is not None


def _sound_system(app: App, typed: str) -> str:
    if file_name(typed) != NO_SYSTEM:
        read_system(find_system(app.home, typed))
    return file_name(typed)


def _known(key: str) -> str:
    if setting_name(key) not in MEANINGS:
        raise CompanionError(
            "There is no setting '{key}'; choose {choices}.", key=key, choices=one_of(MEANINGS)
        )
    return setting_name(key)


def _typed(options: Options) -> dict[str, str | int | bool]:
    """Gives each option as a GM would type it."""
    values = asdict(options)
    tuning, times = values.pop("tuning"), values["times"]
    return values | {
        "times": ",".join(f"{each:%H:%M}" for each in times) if times else "sun",
        "drivers": str(tuning.drivers),
        "rarity": tuning.rarity,
    }


def _changed(options: Options, name: str, text: str) -> Options:
    match name:
        case "times":
            return replace(options, times=None if fold(text) == "sun" else _times(text))
        case "language":
            return replace(options, language=text)
        case "site_url":
            from companion.campaign.setup.site_url import site_url

            return replace(options, site_url=site_url(text))
        case "drivers":
            return replace(options, tuning=replace(options.tuning, drivers=parse_drivers(text)))
        case "rarity":
            return replace(options, tuning=changed(options.tuning, name, text))
    return changed(options, name, text)


def time_of_day(text: str) -> time:
    """Reads a time such as '7', '07:30' or '7:30 pm'."""
    return time.fromisoformat(clock_time(hour_of(text)))


def _times(text: str) -> tuple[time, time, time]:
    words = re.split(r"\s*[,;]\s*|\s+(?=\d)", text.strip())
    match [time_of_day(word) for word in words]:
        case [dawn, midday, dusk] if dawn < midday < dusk:
            return dawn, midday, dusk
    raise CompanionError("Give dawn, midday and dusk in that order, as in 7:00,12:00,19:00.")
