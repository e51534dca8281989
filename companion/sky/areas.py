"""Countries, states and provinces by name or code, from ISO 3166, and their languages."""

import gettext
import locale
import re
import unicodedata
from collections.abc import Iterator

import pycountry

from companion.sky.openmeteo.replies import Town
from companion.text import fold

_EVERYDAY_CODES = {"uk": "GB", "uae": "AE"}
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", ".": None, "-": " "})


def bare(name: str) -> str:
    """Gives a name without case, accents, hyphens or full stops."""
    letters = unicodedata.normalize("NFKD", fold(name).translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def lies_in(town: Town, area: str) -> bool:
    """Tells whether a town is in the area, by any reading: 'CA' is both Canada and California."""
    regions = {bare(name) for name in (town.admin1, town.admin2) if name}
    names = regions | {bare(town.country)}
    initials = {"".join(word[0] for word in name.split()) for name in names if " " in name}
    return (
        bare(area) in names | initials
        or town.country_code == country_named(area)
        or not regions.isdisjoint(_region_names(town.country_code, area))
    )


def country_named(area: str) -> str | None:
    """Gives a country's two-letter code, from any of its codes or its English name."""
    try:
        return _EVERYDAY_CODES.get(bare(area)) or pycountry.countries.lookup(bare(area)).alpha_2
    except LookupError:
        return None


def languages_of(country: str) -> list[str]:
    """Lists the languages that have a locale in the country, such as de_CH and fr_CH."""
    locales = (re.match(rf"([a-z]{{2}})_{country}\b", n) for n in locale.locale_alias.values())
    return sorted({found[1] for found in locales if found})


def _region_names(country: str, code: str) -> Iterator[str]:
    """Yields each name of the region that has this code.

    ISO writes 'Bayern' and 'Catalunya [Cataluña]', but the geocoder 'Bavaria' and 'Catalonia'.
    """
    if region := pycountry.subdivisions.get(code=f"{country}-{bare(code)}"):  # type: ignore[no-untyped-call]
        english = gettext.translation("iso3166-2", pycountry.LOCALES_DIR, ["en"], fallback=True)
        for name in (region.name, english.gettext(region.name)):
            yield from (bare(part) for part in re.split(r"[\[\]]", name) if part)
