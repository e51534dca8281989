"""What the words of a weather say of its warmth and of what falls, in the common languages.

The lists and their figures are model-made. A word that ends in * stands for all that start so.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from companion.tables.precipitation import affirmed, kinds_falling, means_nothing


class Meaning(NamedTuple):
    warmth: float  # from -10, the coldest and wettest, to 10, the hottest and driest
    falls: str = ""


_MEANINGS = {
    Meaning(-10, "snow"): """blizzard* whiteout snowstorm* schneesturm* ventisca nevasca vanice
        sniezyca zamiec lumimyrsky snostorm sneeuwstorm метел* вьюга буран пурга 吹雪""",
    Meaning(-9): """arctic frigid freezing glacial* polar eisig* eiskalt* gelid* helad* gelad*""",
    Meaning(-8, "snow"): """snow* flurr* schnee* neige* nieve nieva nevada nevic* neve sneeuw*
        sno snofall sne snih snez* snieg* lumi lumisa* lunta снег* снеж* 雪""",
    Meaning(-7, "sleet"): "sleet* schneeregen graupel* aguanieve nevischio ranta* 霙",
    Meaning(-7): """frost* freeze frozen ice icy rime gel givre verglas geada gelo vorst mraz*
        mroz* pakka* мороз* замороз*""",
    Meaning(-6, "hail"): "hail* hagel* grele granizo grandin* kroupy krupobiti grad rakeita град",
    Meaning(-6): """cold* kalt* froid* frio fria fredd* koud* kall kallt kold* zimno studen*
        kylma* холод* 寒 hurricane* typhoon* cyclone* tornado* twister tempest* orkan* ouragan
        huracan furacao uragano ураган* 台風""",
    Meaning(-5, "rain"): """downpour* cloudburst* deluge* monsoon* thunderstorm* rainstorm*
        gewitter* wolkenbruch platzregen starkregen orage* aguacero* diluvio temporale onweer*
        lijak bourk* ulew* burz* ukko* ливень ливни гроз* 雷雨""",
    Meaning(-5): """storm* thunder* lightning squall* flood* sturm* unwetter tempete* tormenta*
        tempestade* boure myrsky* буря шторм* 嵐""",
    Meaning(-4, "rain"): """rain rains rainy raining rainfall regen* dauerregen regn* pluie*
        pluvieu* lluvi* chuv* piog* piov* dest deste destiv* deszcz* sade sadetta satei*
        vesisade дожд* 雨""",
    Meaning(-3, "rain"): """drizzl* mizzle shower* niesel* schauer* bruine averse* llovizna
        chubasco* garoa motregen duggregn mrholeni prehank* mzawka tihku* морос*""",
    Meaning(-3): """chill* cool* gale* wet foul bad poor inclement kuhl* frais fresc* koel chlad*
        chlod* viile* прохлад* vichr* wichura""",
    Meaning(-2): """fog* mist mists misty damp nebel* neblig brouillard brume* niebla neblina
        nevoeiro nebbia dimma mlh* mgl* sumu* туман* 霧 overcast gloom* grey gray bedeckt couvert
        zatazeno пасмурн* windy gust* blustery windig venteu* ventos* vetrno wietrzn* tuulinen
        ветрен*""",
    Meaning(
        -1
    ): """wind winds cloud* wolk* bewolk* nuage* nublado nube* nuvol* nuve* moln* oblac* pochmurn*
        pilvi* облач* 曇 breez* brise brisa""",
    Meaning(0): """normal* usual seasonable seasonal average typical ordinary temperate mild*
        doux templado ameno mite обычн* норм*""",
    Meaning(1): "calm* still windless windstill* bezvetri tyyni штиль",
    Meaning(2): """fair fine pleasant nice good clear* cloudless dry heiter klar* schon trocken*
        beau clair degage sec despejado seco limpo sereno helder droog jasno sucho pogodnie selke*
        pouta* ясн* сух*""",
    Meaning(3): """sun sunny sunshine sunlit bright sonn* soleil ensoleille sol soleado ensolarado
        sole soleggiato zon zonnig soligt slun* slon* aurin* солн* 晴""",
    Meaning(5): "warm* balmy humid muggy schwul* calido morno varm* tepl* ciepl* lammin тепл*",
    Meaning(
        7
    ): """hot hotter heat wildfire* sultry arid heiss* hitze chaud* chaleur calor* caluroso quente
        caldo heet hett hork* gorac* kuuma* жар* 暑 duststorm* sandstorm* sandsturm*""",
    Meaning(9): """scorch* swelter* blister* baking searing parch* torrid* boiling burning drought
        heatwave hitzewelle durre canicul* secheresse sequia vedro upal* helle зной* засух*""",
}
_STRONGER = """very heavy extreme* severe* bitter* violent torrential intense fierce strong much
    stark* schwer* sehr fort forte tres muy fuerte muito molto siln* сильн* очень"""
_WEAKER = """light slight* gentle thin partly little scattered leicht* leger* liger* leve legger*
    slab* lekk* слаб* легк* небольш*"""
# These only judge the weather, so they count where no other word tells of it.
_JUDGEMENTS = {
    -9: "catastroph* disast* calamit* deadly katastroph*",
    -6: "extreme* severe terrible awful violent dangerous hazardous extrem*",
    -4: "harsh nasty miserable rough schlecht* mauvais malo mau cattivo плох*",
    -2: "unpleasant unsettled dreary dull",
    3: "perfect ideal excellent beautiful lovely glorious gut* bon bueno bom buono хорош*",
}
_FOREIGN_DENIAL = r"\b(?:kein\w*|ohne|sans|pas de|sin|sem|senza|geen|ingen|bez|ei|без|нет) \w+"


def bare(text: str) -> str:
    """Folds text and takes off its accents, which people often leave out."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l").replace("ø", "o"))
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def warmth_in(text: str) -> float | None:
    """Rates words from -10 to 10. Gives nothing if none of them is known."""
    text = re.sub(r"(?i)\b(dust|sand) (?=storm)", r"\1", text)
    warmths = [meaning.warmth for meaning in _meanings(text)]
    said = re.findall(r"\w+", bare(text))
    if not warmths:
        return next((to for to, words in _JUDGEMENTS.items() if _has_any(said, words)), None)
    # The strongest word leads, and the others only break ties: 'cold rain' is below 'cold sun'.
    strongest = max(warmths, key=abs)
    times = 1.0
    for words, by in ((_STRONGER, 1.25), (_WEAKER, 0.75)):
        if _has_any(said, words):
            times *= by
    return round(strongest * times + (sum(warmths) - strongest) / 5, 2)


def is_denial(text: str) -> bool:
    """Spots 'None', 'No wind' and 'Kein Regen'."""
    denied = re.fullmatch(rf"none|no \w+|{_FOREIGN_DENIAL}", bare(text))
    return bool(denied) or means_nothing(text)


def falling_in(text: str) -> str:
    """Says what falls, in the English that rules and searches go by, or nothing."""
    if kinds := kinds_falling(text, ""):
        is_sleet = "sleet" in text.lower()
        return "sleet" if is_sleet else " or ".join(sorted(kinds))
    is_english = re.compile(r"snow|rain|hail|thunder|shower|monsoon|flurr").search
    kinds = set() if is_english(text.lower()) else {each.falls for each in _meanings(text)} - {""}
    return " or ".join(sorted(kinds))


def _meanings(text: str) -> Iterator[Meaning]:
    whole, starts = _lexicon()
    for word in sorted(affirmed(re.sub(_FOREIGN_DENIAL, " ", bare(text)))):
        if word in whole:
            yield whole[word]
        elif word[0] >= "\u3000":  # these scripts put no space between words
            yield from (whole[sign] for sign in word if sign in whole)
        elif found := [word[:end] for end in range(3, 13) if word[:end] in starts]:
            yield starts[found[-1]]


@cache
def _lexicon() -> tuple[dict[str, Meaning], dict[str, Meaning]]:
    """Gives the meanings of whole words, and of the starts of words."""
    known = {word: each for each, words in _MEANINGS.items() for word in bare(words).split()}
    return known, {word[:-1]: each for word, each in known.items() if word.endswith("*")}


def _has_any(said: list[str], words: str) -> bool:
    return any(map(_pattern(words).fullmatch, said))


@cache
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile("|".join(bare(words).replace("*", r"\w*").split()))
