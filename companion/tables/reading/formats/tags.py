"""The links and rolls of Foundry and 5etools, as the words that a reader of those apps sees."""

import re

_BRACKETED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
_FOUNDRY = re.compile(
    rf"(?:(?:@|&(?:amp;)?)(?P<kind>\w++)\[(?P<inside>{_BRACKETED})\]|\[\[(?P<roll>{_BRACKETED})\]\])"
    r"(?:\{(?P<label>[^{}]*+)\})?"
)
_ABILITIES = {
    name[:3].lower(): name
    for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}
_DEEPEST = 10  # tags within tags
# Most 5etools tags hold a name, a source, and the words to show. These have the words elsewhere.
_SHOWN_SECOND = ("dice", "damage", "autodice", "d20", "hit", "chance", "dc")
_SHOWN_FIRST = ("link", "book", "adventure", "filter", "5etools", "footnote", "area", "color")


def from_foundry(text: str) -> str:
    """Words '@UUID[...]{Fog}' as 'Fog', '[[/r 1d6]]' as '1d6', and a check with its DC."""
    return _FOUNDRY.sub(_foundry_words, text)


def _foundry_words(tag: re.Match[str]) -> str:
    if tag["label"]:
        return tag["label"]
    if tag["roll"] is not None:
        command, rest = re.findall(r"(?s)^\s*(?:/(\w+))?(.*)", tag["roll"])[0]
        if command in ("save", "check", "skill"):
            return _check(rest.split(), is_save=command == "save")
        return _dice(rest.partition("#")[0])
    inside = tag["inside"]
    match tag["kind"].lower():
        case "check":
            return _check(inside.split("|"), is_save=False)
        case "damage":
            return _dice(inside.partition("|")[0])
        case "template":
            shape, settings = _settings(inside.split("|"))
            return f"{settings.get('distance', '')}-foot {' '.join(shape)}".lstrip("-")
    name = re.split(r"[.=]", inside.partition("#")[0])[-1]
    return "" if re.fullmatch(r"[A-Za-z0-9]{16}", name) else name  # an id means nothing


def _dice(formula: str) -> str:
    """Words '(2d6)[cold]' as '2d6 cold'."""
    words = re.sub(r"\b(?:average(?:=\w+)?|\w+=)|[\[\],]", " ", formula)
    return " ".join(re.sub(r"^\s*\(([^()]*)\)(?= |$)", r"\1", words).split())


def _settings(parts: list[str]) -> tuple[list[str], dict[str, str]]:
    """Parts what a tag is of, such as a skill, from its other settings."""
    pairs = [re.split(r"[:=]", part.strip(), maxsplit=1) for part in parts]
    names = [
        pair[-1] for pair in pairs if len(pair) == 1 or pair[0] in ("type", "ability", "skill")
    ]
    return names, {pair[0].lower(): pair[-1] for pair in pairs}


def _check(parts: list[str], is_save: bool) -> str:
    names, settings = _settings(parts)
    dc = settings.get("dc") or next((name for name in names if name.isdigit()), "")
    is_shown = dc.isdigit() and settings.get("showdc", "all") == "all"
    tested = [name for name in names if not name.isdigit() and name != "basic"]
    save = ["save"] if is_save else []  # Pathfinder's own text follows its tag with that word
    words = [_ABILITIES.get(name.lower(), name.capitalize()) for name in tested]
    return " ".join([*([f"DC {dc}"] if is_shown else []), *words, *save])


def from_5etools(text: str) -> str:
    """Words '{@condition prone|PHB}' as 'prone'. What is struck out keeps a mark that says so."""
    for _ in range(_DEEPEST):
        text, count = re.subn(r"\{@(\w++) ?([^{}]*+)\}", _5etools_words, text)
        if not count:
            break
    return text


def _5etools_words(tag: re.Match[str]) -> str:
    kind, parts = tag[1], [*tag[2].split("|"), "", ""]
    first, second, third = parts[:3]
    if kind in ("s", "strike"):
        return f"~~{first}~~"
    if kind == "dc":
        return f"DC {second or first}"
    if kind == "chance":
        return second or f"{first}%"
    if kind in _SHOWN_SECOND:
        return second or first
    return first if kind in _SHOWN_FIRST else third or first
