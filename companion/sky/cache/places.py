"""Finding a place by the name that its people type."""

import locale
import time
from functools import partial
from typing import NamedTuple

from companion.app import App
from companion.errors import CompanionError
from companion.messages import Message
from companion.remedy import Remedy
from companion.sky.areas import bare, country_named, languages_of, lies_in
from companion.sky.cache.service import open_meteo, visibly
from companion.sky.openmeteo.errors import FetchError, blames_the_key
from companion.sky.openmeteo.replies import Town
from companion.sky.place import Place, place_at
from companion.text import valid_name

MOST_CANDIDATES = 10
CITY = 100_000  # people; a smaller match may be only the namesake of a city abroad
LONGEST_CODE = 3  # letters, as in NSW
# The geocoder looks in one language at a time. These call their cities otherwise than English does.
_LANGUAGES = "de it pl es pt fr nl cs sv da fi el ro hu tr ru uk sr bg ja zh ko ar he fa hi th vi"


class Candidates(NamedTuple):
    places: list[Place]  # best first
    certain: bool  # whether there is just one, and it can be taken without asking


def search(app: App, text: str) -> Candidates:
    """Finds the places meant by 'Paris', 'Paris, Texas' or 'Paris TX'."""
    text = valid_name(text.strip(" ,"))
    if app.offline:
        raise CompanionError(
            "A place cannot be looked up offline; give {coordinates}.",
            coordinates=Remedy.COORDINATES,
        )
    try:
        found = visibly(app, Message("Looking for {text}", text=text), partial(_look_up, app, text))
    except FetchError as error:
        if blames_the_key(error.message):
            raise CompanionError("{cause}.", cause=error.message) from None
        raise CompanionError(
            "{cause}; try again later, or give {coordinates}.",
            cause=error.message,
            coordinates=Remedy.COORDINATES,
        ) from None
    if not found.places:
        raise CompanionError(
            "No place called '{text}' was found; try a nearby town, as in 'Paris, Texas', or give "
            "{coordinates}.",
            text=text,
            coordinates=Remedy.COORDINATES,
        )
    return found


def _look_up(app: App, text: str) -> Candidates:
    name, *within = (part.strip() for part in text.split(",") if part.strip())
    found = TownSearch(app, name, within).run()
    town, _, code = name.rpartition(" ")
    if not found.places and town and len(bare(code)) <= LONGEST_CODE:
        return TownSearch(app, town, [code, *within]).run()
    return found


class TownSearch:
    def __init__(self, app: App, name: str, within: list[str]) -> None:
        self.service, self.patience = open_meteo(app), app.patience
        self.name, self.within = name, within
        self.towns: dict[tuple[float, float], Town] = {}

    def run(self) -> Candidates:
        self._ask("en")
        thorough = self._ask_in_other_languages()
        if self.within and not self.towns:  # it may know the area by a name that we do not
            self._add(self.service.towns(", ".join([self.name, *self.within]), self.patience))

        towns = sorted(self.towns.values(), key=self._unlikeliness)
        likely = [town for town in towns if self._is_exact(town)]
        if len(likely) == 1 and likely[0].population < CITY:  # as Frankfurt, beside the one am Main
            likely += [town for town in towns if town.population >= CITY]
        places = _places(likely if len(likely) == 1 else towns)
        doubted = not thorough and not self.within and any(map(_is_known_small, towns))
        return Candidates(places[:MOST_CANDIDATES], certain=len(places) == 1 and not doubted)

    def _ask(self, language: str) -> None:
        towns = self.service.towns(self.name, self.patience, language)
        self._add([town for town in towns if all(lies_in(town, area) for area in self.within)])

    def _add(self, towns: list[Town]) -> None:
        """Adds towns. One keeps its English name, unless another is the one that was typed."""
        for town in towns:
            known = self.towns.setdefault((town.latitude, town.longitude), town)
            if self._is_exact(town) and not self._is_exact(known):
                self.towns[town.latitude, town.longitude] = town

    def _ask_in_other_languages(self) -> bool:
        """Asks until the town is found. Returns False if a slow or failing link cut this short."""
        deadline = time.monotonic() + self.patience / 3
        for language in self._languages():
            exact = filter(self._is_exact, self.towns.values())
            if any(self.within or town.population >= CITY for town in exact):
                break
            if self.towns and time.monotonic() > deadline:
                return False
            try:
                self._ask(language)
            except FetchError:
                if not self.towns:
                    raise
                return False
        return True

    def _languages(self) -> list[str]:
        """Lists the languages to ask in: the named country's first, and then this machine's."""
        countries = filter(None, map(country_named, self.within))
        local = [language for country in countries for language in languages_of(country)]
        own = locale.normalize(locale.setlocale(locale.LC_CTYPE).partition("_")[0])[:2]
        every = dict.fromkeys([*local, own, *_LANGUAGES.split()])
        return [language for language in every if language.islower() and language != "en"]

    def _is_exact(self, town: Town) -> bool:
        return bare(town.name) == bare(self.name)

    def _unlikeliness(self, town: Town) -> tuple[bool, bool]:
        return not self._is_exact(town), town.population < CITY


def _is_known_small(town: Town) -> bool:
    return bool(town.feature_code) and town.population < CITY


def _places(towns: list[Town]) -> list[Place]:
    """Makes places of towns. Namesakes within one region are told apart by their county."""
    places: dict[str, Place] = {}
    for town in towns:
        county = town.admin2 if _full_name(town) in places else ""
        name = _full_name(town, county)
        # Out at sea, and wherever else the geocoder has no zone, time follows the longitude.
        zone = town.timezone or f"Etc/GMT{-round(town.longitude / 15):+d}"
        try:
            places.setdefault(name, place_at(town.latitude, town.longitude, zone, name))
        except CompanionError:
            continue  # one odd entry, such as a zone newer than ours, spoils no other
    return list(places.values())


def _full_name(town: Town, county: str = "") -> str:
    parts = town.name, county, town.admin1, town.country or town.country_code
    return ", ".join(dict.fromkeys(filter(None, parts)))
