"""Finding and reading a game system's file."""

from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from companion.errors import CompanionError, within
from companion.files import read_toml
from companion.home import Home, bundled, file_name
from companion.messages import Message
from companion.systems.model import NO_SYSTEM, GameRule, GameSystem
from companion.tables.condition import condition_named
from companion.tables.grades import STRENGTHS
from companion.tables.ground import Going, Ice, Rivers
from companion.tables.reading import fields, measures
from companion.text import fold, one_of

MOST_RULES = 200
_ABOUT = ("name", "credit", "notes")
_RULE_KEYS = (
    "text", "at_least", "at_most", "falling", "condition",
    "going", "rivers", "ice", "sun", "about", "notes",
)  # fmt: skip

State = TypeVar("State", bound=StrEnum)


def system_files(home: Home) -> dict[str, Path]:
    """Finds the systems by name. The user's own replace the bundled ones."""
    return {
        file_name(path.stem): path
        for folder in (bundled("config"), home.config)
        for path in sorted((folder / "systems").glob("[!.~]*"))
        if path.suffix.lower() == ".toml"
    }


def find_system(home: Home, name: str) -> Path:
    files = system_files(home)
    if file_name(name) not in files:
        raise CompanionError(
            "There is no game system '{name}'; choose {choices}, or put your own in {config}.",
            name=name,
            choices=one_of([*files, NO_SYSTEM]),
            config=home.config / "systems",
        )
    return files[file_name(name)]


def read_system(path: Path) -> GameSystem:
    document, topics = read_toml(path), []
    with within(path):
        for topic, value in document.items():
            if fold(topic) not in _ABOUT:
                topics.append(_topic(topic, value if isinstance(value, list) else [value]))
        if sum(map(len, topics)) > MOST_RULES:
            raise CompanionError(
                "there are over {most_rules} rules; remove some.", most_rules=MOST_RULES
            )
    return GameSystem(tuple(topics))


def _topic(name: str, rules: list[object]) -> tuple[GameRule, ...]:
    found = []
    for number, rule in enumerate(rules[: MOST_RULES + 1], 1):
        with within(Message("{name}, rule {number}", name=fields.quoted(name), number=number)):
            found.append(_rule(rule, name))
    return tuple(found)


def _rule(rule: object, topic: str) -> GameRule:
    keys = _keys(
        rule, Message("{value} is out of place; put each rule under a heading such as [[wind]].")
    )
    if unknown := [key for key in keys if key not in _RULE_KEYS]:
        raise CompanionError(
            "there is no key {unknown}; use {choices}.",
            unknown=fields.quoted(unknown[0]),
            choices=one_of(_RULE_KEYS),
        )
    text = fields.one_line(keys.get("text", ""), "text")
    if not text:
        raise CompanionError("it has no text; say what the rule is.")
    falling = measures.names(fields.lines(keys.get("falling", []), "falling"))
    conditions = map(condition_named, fields.lines(keys.get("condition", []), "condition"))
    at_least, at_most = _limits(keys, "at_least"), _limits(keys, "at_most")
    return GameRule(
        text,
        at_least,
        at_most,
        tuple(falling),
        tuple(conditions),
        going=_states(keys, "going", Going),
        rivers=_states(keys, "rivers", Rivers),
        ice=_states(keys, "ice", Ice),
        sun=measures.yes_or_no(keys["sun"], "sun") if "sun" in keys else None,
        about=(fold(topic), *measures.names(fields.lines(keys.get("about", []), "about"))),
    )


def _states(rule: dict[str, object], key: str, kind: type[State]) -> tuple[State, ...]:
    """Reads states of the ground. The last word is enough, as in 'flood' or 'cart'."""
    known = {name: state for state in kind for name in (state.value, state.split()[-1])}
    names = measures.names(fields.lines(rule.get(key, []), key))
    if unknown := [name for name in names if name not in known]:
        raise CompanionError(
            "{key} cannot be {name}; use {choices}.",
            key=key,
            name=fields.quoted(unknown[0]),
            choices=one_of(list(map(str, kind))),
        )
    return tuple(known[name] for name in names)


def _limits(rule: dict[str, object], side: str) -> dict[str, float]:
    limits = _keys(
        rule.get(side, {}), Message("{value} is out of place; write {side}.force = 6.", side=side)
    )
    return dict(_limit(name, value) for name, value in limits.items())


def _limit(name: str, value: object) -> tuple[str, float]:
    match name:
        case "temperature":
            # It is compared with the whole figure that readers of its own unit are shown.
            figure, *more = fields.figures(value, fields.Heading(name))
            if more:
                raise CompanionError("a limit is one temperature; use both at_least and at_most.")
            return "fahrenheit" if figure.unit == "f" else "celsius", round(figure.number)
        case "strength":
            return name, STRENGTHS.index(measures.strength(value))
        case "force":
            return name, measures.force(value)
        case "distance":
            return name, measures.distance(value)
        case "sea":
            return name, measures.sea(value)
        case "snow":
            return name, measures.depth(value)
    raise CompanionError(
        "there is no figure {name}; use temperature, force, strength, distance, sea or snow.",
        name=fields.quoted(name),
    )


def _keys(value: object, fault: Message) -> dict[str, object]:
    if not isinstance(value, dict):
        raise CompanionError(fault.given(value=fields.quoted(value)))
    return {fold(key).replace("-", "_").replace(" ", "_"): each for key, each in value.items()}
