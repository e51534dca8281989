"""Which season a name means, in the languages that GMs play in."""

import re
import unicodedata
from functools import lru_cache

from companion.text import fold

# Whole words. One that is listed without accents is found with any. A word that ends in * is also
# found inside another, as in Hochsommer, and in scripts that put no spaces between words.
_NAMES = {
    "spring": """spring* vernal frühling* fruhling* fruehling* frühjahr* lenz printemps primavera
        lente voorjaar vår våren forår vor kevät kevad wiosna jaro jar pomlad proljece prolece
        tavasz pavasaris ilkbahar bahar ver printempo gwanwyn earrach xuân semi весна вясна пролет
        пролеће ανοιξη אביב ربيع* بهار वसंत बसंत 春* はる 봄* ใบไม้ผลิ*""",
    "summer": """summer* estival sommer* sommar* zomer* été ete verano verao estate estiu vară sumar
        kesä suvi lato leto ljeto poletje nyar vasara yaz aestas somero haf samhradh hè hạ panas
        лето літо лета лято καλοκαιρι קיץ صيف* تابستان ग्रीष्म गर्मी 夏* なつ 여름* ฤดูร้อน*""",
    "autumn": """autumn* fall herbst* herfst* najaar automne otono outono autunno tardor toamna höst
        hösten høst høsten haust efterår syksy sügis jesien jesen podzim ősz ruduo rudens sonbahar
        güz aŭtuno hydref fomhar thu gugur осень осінь восень есен јесен φθινοπωρο סתיו خريف* پاییز
        शरद पतझड़ 秋* あき 가을* ใบไม้ร่วง*""",
    "winter": """winter* hibernal vinter* hiver invierno inverno hivern iarna vetur talvi talv zima
        tél ziema kış hiems vintro gaeaf geimhreadh đông dingin зима зіма χειμωνασ חורף شتاء*
        زمستان सर्दी शिशिर 冬* ふゆ 겨울* ฤดูหนาว*""",
    "wet": """wet rain rainy rains monsoon* monsun* moesson mousson monzon moncao monsone regenzeit*
        regentijd regntid pluies humide lluvias lluviosa humeda chuvas chuvosa umida piogge
        deszczowa hujan дождей 雨* 우기 ฤดูฝน*""",
    "dry": """dry drought trockenzeit* dürre droge torrtid seche seca seco sequia estiagem secca
        sucha kemarau сухой засуха 乾* 旱* 干季* 건기""",
}
# Words of invented seasons, which say less surely which one is meant.
_SIGNS = {
    "spring": "thaw* bloom* blossom* sowing seed* planting budding greening",
    "summer": "highsun* suntide heat hot warm warmth swelter* scorch* fire flame burning",
    "autumn": "harvest* leaffall leafturn reaping wither*",
    "winter": "frost* snow* cold* ice freez* frozen dark darkness",
}
# A season may be named for where the sun stands, as High Sun and Sun Descending are.
_SUN = {"sun": "sun* sonne* soleil sol sole zon słońce slunce солнце"}
_COURSES = {
    "spring": """ascend* ascent climb* rising rise waxing return* growing waking steigend* montant
        levant creciente crescente naciente nascente""",
    "summer": "high* zenith peak height full long hoch* hohe haut alto",
    "autumn": """descend* descent sink* setting falling waning wane fading dying ebb sinkend*
        couchant poniente poente calante""",
    "winter": "low nadir dead lost hidden short tiefe bas bajo baixo basso",
}


@lru_cache(maxsize=512)
def named_kind(name: str) -> str:
    """Gives spring, summer, autumn, winter, wet or dry, if the name has exactly one of them."""
    kinds = _found(name, _NAMES)
    kinds = [kind for kind in kinds if kind not in ("wet", "dry")] or kinds  # a dry summer
    return kinds[0] if len(kinds) == 1 else ""


@lru_cache(maxsize=512)
def likely_kind(name: str) -> str:
    kinds = (_found(name, _SUN) and _found(name, _COURSES)) or _found(name, _SIGNS)
    return named_kind(name) or (kinds[0] if len(kinds) == 1 else "")


def _found(name: str, lists: dict[str, str]) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))
    text = f"{fold(name)} {fold(bare)}"
    words = set(re.split(r"[\s\d'’,.:;/()_&–—-]+", text))
    return [
        kind
        for kind, signs in lists.items()
        if any(
            sign.removesuffix("*") in text if sign.endswith("*") else sign in words
            for sign in signs.split()
        )
    ]
