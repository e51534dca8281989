"""What the words of a result ask for: the last weather, two throws, a sub-table or more dice."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from companion.tables.dice_model import Shift
from companion.tables.dice_text import furthest, shift_of, totals_in
from companion.tables.reading.degrees import COLDEST, HOTTEST, Figure, typed_figures
from companion.tables.weather_words import bare

# These are matched against bare text, which has no accents.
_SAME = r"""\b(?:same|as|like|repeats?)[ ](?:\w+[ ]){0,3}(?:yesterday|before|previous|prior)
    | \bsame[ ]as[ ](?:the[ ])?last | ^(?:the[ ])?same(?:[ ]weather|[ ]again)?\W*$
    | ^(?:no[ ]change|unchanged)(?:[ ](?:in|from|since)\b|\s?[^\w ]|$)
    | \bweather[ ](?:\w+[ ])?(?:the[ ]same|unchanged|continues|persists|holds|does[ ]not[ ]change)
    | ^(?:stays|remains)[ ]the[ ]same | ^yesterday.s[ ]weather
    | wie[ ](?:gestern|am[ ]vortag|zuvor) | ^unverandert | ^keine[ ](?:ver)?anderung
    | (?:comme|que?)[ '’](?:hier|la[ ]veille) | ^inchange | ^(?:pas[ ]de|aucun)[ ]changement
    | (?:igual|mismo|como)[ ](?:\w+[ ]){0,3}(?:ayer|ontem|anterior) | ^sin[ ]cambio | ^sem[ ]mudanca
    | come[ ](?:ieri|il[ ]giorno[ ]pr) | als[ ]gisteren | som[ ]i[ ]?gar | jako?[ ](?:vcera|wczoraj)
    | ^beze?[ ]zm[ie] | kuin[ ]eilen | (?:как|что)[ ](?:и[ ])?вчера
    | ^без[ ]изменении | 前日と同じ"""
_TWICE = r"""\b(?:re-?)?(?:roll|throw)[ ](?:again[ ])?(?:on[ ]this[ ]table[ ])?
        (?:twice|(?:two|2)[ ](?:more[ ])?times)
    | (?:zweimal|2x)[ ]wurfeln | (?:wurfle|wirf)[ ]zweimal | lance\w*[ ]deux[ ]fois
    | (?:tira|lanza)\w*[ ]dos[ ]veces | (?:rol|jog)\w*[ ]duas[ ]vezes | tira\w*[ ]due[ ]volte
    | (?:gooi|rol)[ ]twee[ ]keer | sla[ ]tva[ ]ganger | hod\w*[ ]dvakrat | rzuc[ ]dwa[ ]razy
    | heita[ ]kahdesti | брос\w+[ ]дважды"""
_LINKING = r"""(?:\b(?:roll|consult|wurf\w*|wirf|lance\w*|tira\w*|role|hod\w*|rzuc|брос\w*)
    |^\W*(?:see|go|use|siehe|voir|ver|viz|см))\b|→
    |\b(?:table|subtable|tabelle|tabla|tabela|tabella|tabell?|tabul\w*|tauluk\w*|табли\w*)\b"""
_CLAUSES = r"(?=[.:;,()→\n]|\s[-–—]\s)"
_PADDING = r"\b\d*[dkw]\d+\b|\b(?:the|table|subtable|sub-table)\b"

_COLDER = r"""colder|cooler|lower|below|less|drops?|falls?|decreases?|minus|kalter|kuhler|unter
    |weniger|froid|moins|dessous|frio|menos|debajo|abaixo|freddo|meno|sotto|kouder|kallare
    |chladnej\w*|zimniej|chlodniej|kylmem\w*|холоднее|ниже"""
_WARMER = r"""warmer|hotter|higher|above|more|rises?|increases?|heisser|uber|mehr|chaud|plus|dessus
    |calido|calor|mas|encima|quente|acima|mais|caldo|piu|sopra|varmare|teplej\w*|cieplej
    |lampimam\w*|теплее|выше"""
_NUMBER = r"\d{0,2}[dwkдк]\d{1,3}|\d{1,3}"
_CHANGE = re.compile(
    rf"""(?<![\w.,])(?P<sign>[-+−–][ ]?)?\(?
    (?P<amount>(?:{_NUMBER})(?:[ ]?[-+][ ]?(?:{_NUMBER})){{0,3}})\)?
    (?:[ ]?[×x*][ ]?(?P<times>\d{{1,2}}))?[ ]?
    (?:(?:[°º]|(?:degre|degré|deg\b|grad|grau|stup|stop|град)\w*)[ ]?
        (?P<unit>(?:c|f|celsius|fahrenheit)\b)?|(?P<letter>(?-i:[CF]))\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_CELSIUS = 24  # a table that moves further with no unit means °F


class Warming(NamedTuple):
    """What a result says of the temperature, and its other words."""

    words: str
    shift: Shift | None = None
    figures: tuple[Figure, ...] = ()
    assumed: str = ""  # the unit, where it gave none


def says_same(text: str) -> bool:
    """Spots 'same as yesterday', but not 'same as yesterday, but colder', which says more."""
    opening = re.split(r"[.(:;]", said := bare(text))[0]
    is_short = len(opening.split()) <= 8 and not re.search(r"\b(?:but|with|plus)\b", opening)
    is_simile = re.match(r"\w+ as (?:yesterday|before)", said) and not said.startswith("same")
    return is_short and not is_simile and bool(re.search(_SAME, opening, re.VERBOSE))


def says_twice(text: str) -> bool:
    """Spots a result that is to throw twice, and not a rule such as 'archers roll twice'."""
    if not (found := re.search(_TWICE, said := bare(text), re.VERBOSE)):
        return False
    opens = re.fullmatch(r"(?:(?:\w+ ){0,2}\w+ ?[:(.,!–—-] ?)?", said[: found.start()])
    is_for_another = re.match(
        r" (?:for|when|to|on (?!this|the (?:same|table)))\b", said[found.end() :]
    )
    return bool(opens and not is_for_another)


def leads_to(text: str, titles: Iterable[str]) -> str | None:
    """Finds the table that a result names: 'Omens', or 'Storm (roll on the Storms table)'."""
    keys = {key: title for title in reversed(list(titles)) for key in _keys(title)}
    if not keys:
        return None
    _, arrow, pointed = text.rpartition("→")
    if whole := keys.get(title_key(pointed if arrow else text)):
        return whole
    named = [key for clause in re.split(_CLAUSES, text) for key in keys if _links(clause, key)]
    return keys[max(named, key=len)] if named else None


def _keys(title: str) -> set[str]:
    """Gives the ways to name a title, since a result may leave out what it has in brackets."""
    return {title_key(title), title_key(title.partition("(")[0])} - {""}


def _links(clause: str, key: str) -> bool:
    return f" {key} " in f" {title_key(clause)} " and _points(clause)


def _points(clause: str) -> bool:
    return bool(re.search(_LINKING, bare(clause), re.VERBOSE))


def without_link(text: str, title: str) -> str:
    """Gives 'Storm' from 'Storm (roll on the Storms table)', and nothing from 'See Omens'."""
    clauses = re.split(_CLAUSES, text.rpartition("→")[0] or text)
    kept = "".join(
        clause for clause in clauses if not any(_links(clause, key) for key in _keys(title))
    )
    return (kept if "(" in kept else kept.replace(")", "")).strip(" .:;,\n")


@lru_cache(maxsize=1024)
def title_key(title: str) -> str:
    """Gives the form in which 'Omen' and 'The Omens Table (d4)' compare equal."""
    return _singular(re.sub(_PADDING, " ", bare(title)))


def _singular(text: str) -> str:
    return " ".join(word.removesuffix("s") for word in re.findall(r"\w+", text))


def inner_table(text: str) -> tuple[str, list[tuple[range, str]]] | None:
    """Reads a table within a result, as in 'Storm: 1-5 Thunder; 6 Twister', with its lead-in."""
    lead, *rest = re.split(
        r"(?:^|(?<=[;,:(\n/]))\s*(\d{1,3}(?: ?[-–] ?\d{1,3})?)(?: ?[:=.)] ?| )(?=[^\W\d])", text
    )
    spans = [span for span in map(totals_in, rest[::2]) if span]
    totals = [total for span in spans for total in span]
    if len(spans) < 2 or totals != list(range(1, len(totals) + 1)) or len(totals) < 2:
        return None
    names = [name.strip(" ;,./\n") for name in rest[1::2]]
    if "(" in lead:
        names[-1] = names[-1].removesuffix(")")
    clauses = re.split(_CLAUSES, re.sub(r"(?i)\b\d?[dkw]\d+\b", "", lead))
    lead = "".join(clause for clause in clauses if not _points(clause)).strip(" :(),.")
    return lead, list(zip(spans, names, strict=True))


def warming_in(text: str, usual_unit: str, has_signs: bool) -> Warming:
    """Finds a change of temperature, or a temperature, among a result's words.

    '-5 °C' is a change only if the table `has_signs`, as it does when another result has '+5 °C'.
    """
    found = _CHANGE.search(text)
    if not found:
        return Warming(text)
    before, after = text[: found.start()], text[found.end() :]
    amount, times = found["amount"].replace(" ", ""), int(found["times"] or 1)
    unit = (found["unit"] or found["letter"] or "")[:1].lower()
    has_dice = bool(re.search(r"[^\d+-]", amount))
    sign = _direction(before, after)
    if not sign and found["sign"] and (has_dice or has_signs) and not re.search(r"\d\W*$", before):
        sign = 1 if "+" in found["sign"] else -1
    thrown = shift_of(amount, 1, unit or usual_unit) if has_dice and not found["times"] else None
    if not sign and thrown:  # the temperature itself, as in 20 + 1d10 °C
        zero = (Figure(0, unit or usual_unit),)
        return Warming(_joined(before, after), thrown, zero, "" if unit else usual_unit)
    if not sign:
        span = re.search(r"[-−]?\d+ ?(?:° ?[CF]? ?)?(?:to|[-–]) ?$", before)
        start = span.start() if span else found.start()
        figures = typed_figures(text[start : found.end()].strip("() "), "", may_be_pair=True)
        is_weather = unit and all(COLDEST <= each.celsius() <= HOTTEST for each in figures)
        return Warming(text, figures=tuple(figures) if is_weather else ())
    if not (unit or (shift := shift_of(amount, 1, "c")) is None):
        usual_unit = "f" if furthest(shift.formula) * times > _MOST_CELSIUS else usual_unit
    if not (shift := shift_of(amount, sign * times, unit or usual_unit)):
        return Warming(text)
    return Warming(_joined(before, after), shift, assumed="" if unit else usual_unit)


def has_plus(text: str) -> bool:
    found = _CHANGE.search(text)
    return bool(found and "+" in (found["sign"] or ""))


def _direction(before: str, after: str) -> int:
    """Reads 'colder' or 'warmer' beside a figure. 'Below 0 °C' and '5° below zero' are neither."""
    if re.match(r"\W*\w+ (?:zero|freezing|null)", bare(after)):
        return 0
    is_by = re.search(r"(?:\b(?:by|um|de|na|на|drops?|falls?|rises?)|\wer\W*)$", bare(before))
    near = [*bare(after).split()[:3], *(bare(before).split()[-3:] if is_by else ())]
    for words, sign in ((_COLDER, -1), (_WARMER, 1)):
        if re.search(rf"\b(?:{words})\b", " ".join(near), re.VERBOSE):
            return sign
    return 0


def _joined(before: str, after: str) -> str:
    before = re.sub(r"(?i)\b(?:by|um|de|на)\s*$", "", before)
    words = re.sub(r"\(\s*\)", "", f"{before.rstrip()} {after.lstrip()}")
    return re.sub(r"\( | (?=[).,])", lambda mark: mark[0].strip(), words).strip(" ,:;()")
