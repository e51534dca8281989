"""The words by which a weather table and its seasons are known among a GM's other notes."""

import re

from companion.tables.month_names import UP_TO, month_named
from companion.tables.reading.fields import heading, heading_words
from companion.text import fold

# Fewer than calendars know, since here any title or heading may be taken for a season.
_QUARTERS = """spring summer autumn fall winter frühling frühjahr sommer herbst printemps été
    automne hiver primavera verano otoño invierno verão outono inverno estate autunno lente zomer
    herfst vår sommar höst høst vinter wiosna lato jesień zima весна лето осень зима 春 夏 秋 冬"""
_OTHER_SEASONS = "wet dry rainy monsoon thaw frost harvest highsun midsummer midwinter"
# These are not looked for in a plain ladder, which has to read as it did when it was installed.
_MORE_QUARTERS = """jaro léto podzim leto jeseň kevät kesä syksy talvi forår efterår tavasz nyár ősz
    tél літо осінь ilkbahar yaz sonbahar kış primăvara vara toamna iarna 봄 여름 가을 겨울
    春季 夏季 秋季 冬季 春天 夏天 秋天 冬天"""
# The parts of a day's weather that may each have a table.
_ASPECTS = """temperature temperatures temp wind winds precipitation precip rainfall sky clouds
    humidity temperatur niederschlag bewölkung himmel température vent précipitations ciel
    temperatura viento vento precipitación precipitaciones precipitação precipitazioni cielo céu
    temperatuur neerslag vind nederbörd nedbør wiatr opady teplota vítr srážky lämpötila tuuli sade
    температура ветер осадки 気温 風 降水"""
_CHANCE = "chance chances weight probability odds likelihood percent wahrscheinlichkeit probabilité"
_TOTAL = "total totals sum summe gesamt somme suma soma totale totaal summa razem celkem итого 合計"
_WEATHER = """weather wetter météo meteo temps tiempo clima tempo weer väder vejr vær pogoda
    погода 天気 天气"""
_SKIES = """blizzard breeze breezy calm clear cloud clouds cloudy cold drizzle fair fog foggy gale
    hail heat hot mild mist overcast rain rainy showers sleet snow storm stormy sun sunny
    thunderstorm warm wind winds windy"""
_EFFECTS = "rules mechanics conditions descriptions details season and of what it does each"
# Text that we do not know is the GM's anyway. These words keep it from being taken for weather.
_GAME_MASTER = "gm dm referee keeper sl spielleiter spielleitung mj mestre máster"
_SECRET = """secret secrets spoiler spoilers hidden private geheim geheimnis geheimnisse secreto
    secretos segredo segredos segreto segreti hemlig sekret секрет тайна 秘密"""

GAME_MASTER = frozenset(_GAME_MASTER.split())
SECRET = frozenset(_SECRET.split())
QUARTERS = frozenset(_QUARTERS.split())
MORE_QUARTERS = frozenset(_MORE_QUARTERS.split())
ASPECTS = frozenset(_ASPECTS.split())
CHANCE = frozenset(_CHANCE.split())
TOTAL = frozenset((*_TOTAL.split(), "grand total"))
SEASONS = QUARTERS | frozenset(_OTHER_SEASONS.split())
WEATHER = frozenset(_WEATHER.split())
SKIES = frozenset(_SKIES.split())
WEIRD = frozenset(("weird", "twin", "twins"))
_PADDING = WEATHER | WEIRD | {"table", "random", "roll", "d", "the", "in", "for", "mundane"}
_OF_EFFECTS = frozenset(_EFFECTS.split())
_KEPT_BACK = (
    r"(?i)(game|dungeon)[ _-]?master|[🔒🔐🤫🙈]|eyes only|behind the screen"
    r"|(\bno|\bnot|n['’]t|never)\b.{0,30}\b(players?|show|read|share)\b"
)


def has_word(text: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(heading_words(text))


def is_private(title: str) -> bool:
    """Says whether a heading or title says that what is under it is for the GM."""
    return bool(re.search(_KEPT_BACK, title)) or has_word(title, GAME_MASTER | SECRET | {"notes"})


def is_public(title: str) -> bool:
    """Says whether a title has only known words, as 'Summer weather effects' has."""
    known = _PADDING | SEASONS | MORE_QUARTERS | ASPECTS | _OF_EFFECTS
    return all(word in known or heading(word) for word in heading_words(title))


def are_weathers(cells: list[str], others: list[str]) -> bool:
    """Says whether cells under an unknown title are plainly weather, or much like `others`."""
    names, known = ({_opening(cell) for cell in each} - {()} for each in (cells, others))
    of_the_sky = sum(len(name) <= 3 and name[-1] in SKIES for name in names)
    return 2 * of_the_sky >= len(names) > 0 or len(names & known) >= max(2, len(names) / 4)


def _opening(cell: str) -> tuple[str, ...]:
    return tuple(heading_words(re.split(r"[:.(\n—]", cell[:80])[0]))


def beside_season(title: str) -> str:
    """Gives 'temp' from 'Late Summer Weather Temp'."""
    known = _PADDING | {"season", *season_in(title).split()}
    return " ".join(word for word in heading_words(title) if word not in known)


def season_in(title: str) -> str:
    """Gives 'late summer' from 'Late Summer Weather (d8)', or nothing if it names no season."""
    said = [word for word in heading_words(title) if word not in _PADDING]
    seasons = [word for word in said if word in SEASONS]
    if len(said) > 4 or not (seasons or ("season" in said and len(said) > 1)):
        return ""
    if len(seasons) == 1 and not {"early", "mid", "late", "high", "deep"}.intersection(said):
        return seasons[0]
    return "" if "by" in said else " ".join(word for word in said if word != "season")


def season_of(title: str) -> str:
    """Finds the season that a table's title names, in the further languages too."""
    said = heading_words(title)
    months = [word for word in said if word not in _PADDING and word not in UP_TO]
    if 0 < len(months) <= 2 and all(map(month_named, months)):
        return "-".join(months)
    further = [word for word in said if word in MORE_QUARTERS] if len(said) <= 4 else []
    if further:
        return " ".join(word for word in said if word in QUARTERS | MORE_QUARTERS)
    is_weather = "season" not in said and len(said) > 1 and said[-1] in SKIES - ASPECTS
    return "" if is_weather else season_in(title)  # Winter Storm is no season


def seasons_sharing(season: str) -> list[str]:
    """Gives both seasons of 'Spring/Autumn', and any other name as it is."""
    said = heading_words(season)
    quarters = [word for word in said if word in QUARTERS or word in MORE_QUARTERS]
    is_shared = len(quarters) > 1 and not {"early", "mid", "late"}.intersection(said)
    return quarters if is_shared and set(quarters) != {"autumn", "fall"} else [fold(season)]
