"""What the words of a weather say of the sky, for tables that have no figure for it."""

import re
from functools import cache, lru_cache
from unicodedata import combining, normalize

# A * stands for any letters. Accents are left out. English rain, snow and hail are not here, since
# `precipitation` knows them.
_WORDS = {
    "rain": "*regen regenfall regnerisch regn niesel* *schauer gewitter* "
    "pluie* pluvieu* averse* bruine orage* "
    "lluvi* llovizna chubasco* aguacero* aguanieve chuva* chuvi* chuvos* garoa piogg* piovos* "
    "dest deste destiv* mrholeni lijak prehank* deszcz* mzawka ulewa sade sadetta *sade "
    "дожд* ливень морось",
    "snow": "schnee* *schnee neige* nieve aguanieve nevad* nevasca ventisca neve nevicat* sneeuw* "
    "sno snofall snih snez* vanice snieg* sniez* zamiec lumi* снег* метель вьюга буран",
    "hail": "hagel* grele graniz* grandin* kroupy krupobiti grad rakeet град",
    "amount": "yes trace",
    "thunder": "thunder* lightning electrical gewitter* donner orage* tonnerre trueno* trovo* "
    "temporale onweer bourk* burza ukkos* ukkonen гроз*",
    "storm": "storm storms stormy tempest thunder* tormenta tempestade tempesta unwetter bourk* "
    "burza ukkos* гроз* temporale onweer trovoada hurricane typhoon cyclone",
    "dry": "dry wind gathering brewing approaching coming distant clouds",
    "dust": "dust dusty duststorm* sand sandstorm* haboob simoom sandsturm staub* sable poussiere "
    "arena polvo areia poeira sabbia pisecn* piaskow* песчан* пыльн*",
    "smoke": "smoke smoky smog ash ashfall soot cinders embers wildfire* rauch asche* fumee "
    "cendres humo ceniza* fumaca fumo дым* пепел",
    "exceptional": "tornado* twister* waterspout* eclipse meteor* earthquake* arcane magic* "
    "firestorm*",
    "fog": "fog fogs foggy fogbank* mist mists misty *nebel neblig brouillard brume* niebla "
    "neblina nevoeiro nevoa nebbia mlha mlhav* mgla sumu* dimma туман*",
    "cloud": "cloud clouds cloudy overcast grey gray gloomy dull bewolk* wolk* bedeckt nuage* "
    "couvert nublado nubes nuboso nuvens nuvol* zatazeno *oblacno polojasno pochmurn* pilvi* "
    "облачн* пасмурн*",
    "partly": "partly partially scattered broken few some patchy fair teils teilweise "
    "parcialmente polojasno",
    "clear": "clear sun sunny sunshine sunlit cloudless bright fair fine blue scorching klar* "
    "sonn* heiter wolkenlos degage clair ensoleille soleil despejado soleado sol ensolarado limpo "
    "sereno soleggiato zonnig jasno slunecn* slonecz* aurinko* selkea ясно солнечн*",
    "hurricane": "hurricane* typhoon* cyclone* tornado* twister* orkan ouragan huracan furacao "
    "ураган",
    "gale": "gale gales windstorm* blizzard* sturm vendaval vichrice wichura",
    "wind": "wind winds windy windig gusts gusty blustery vent viento vento vitr wiatr tuuli ветер",
    "breeze": "breeze breezes breezy brise brisa brezza vanek",
    "calm": "calm windless windstill* calme calma bezvetri штиль",
    "strong": "strong high fierce howling severe windy windig gusty blustery",
    "heavy": "heavy stark* heftig* fort forte fortes fuerte* intens* siln* lijak ulewa aguacero* "
    "ливень сильн*",
    "freezing": "freezing frigid frost frosty",
    "cold": "cold",
    "cool": "cool chilly",
    "mild": "mild",
    "warm": "warm",
    "hot": "hot heat heatwave scorching sweltering",
    "moderate": "moderate steady",
    "light": "light gentle soft slight leicht* niesel* leger* bruine liger* llovizna leve garoa "
    "slab* mrholeni mzawka морось слаб*",
}
_AMOUNT = r"light|moderate|heavy|violent|torrential|[\d.,]+ ?(mm|cm|in)"
_DENIED = r"\b(no|not|without|kein\w*|ohne|sans|sin|sem|senza|bez|без) \w+( or \w+)?"


@lru_cache(maxsize=4096)
def meanings(text: str) -> frozenset[str]:
    """Finds what some words say, such as {"cloud", "partly"}. What they deny is left out."""
    letters = normalize("NFD", text.casefold().replace("ł", "l"))
    bare = "".join(letter for letter in letters if not combining(letter))
    if re.fullmatch(_AMOUNT, bare):
        return frozenset({"amount", bare})
    affirmed = re.sub(_DENIED, " ", bare)
    found = {meaning for meaning, words in _patterns().items() if words.search(affirmed)}
    if re.search(r"\bno winds?\b|\bstill air\b|^\s*still\s*$", bare):
        found.add("calm")
    if re.search(r"\b(cloudless|wolkenlos)\b", bare):
        found.discard("cloud")
    if re.search(r"\bopen sk(y|ies)\b", bare):
        found.add("clear")
    return frozenset(found)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    either = {meaning: "|".join(words.split()) for meaning, words in _WORDS.items()}
    return {
        meaning: re.compile(r"\b(?:" + words.replace("*", r"\w*") + r")\b")
        for meaning, words in either.items()
    }
