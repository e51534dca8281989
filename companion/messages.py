"""Messages as values: a whole-sentence template, named values, and any remedies among them.

    Message("There is no file {file}; see {backups}.", file=path, backups=Remedy.LIST_BACKUPS)

A message is worded only when it is shown, in the reader's language, and each interface words a
remedy in its own way. Views, which word text at once, use `_`, `_n` and `_p`.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from companion.language import catalogue
from companion.remedy import COMMANDS, Remedy

# A template can name a value, and group a number's digits, and do nothing else.
_PLACE = re.compile(r"\{(\w+)(:,)?\}")


class Message:
    """Something to tell a person. `str` words it for a terminal."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.many: str | None = None  # the template for a `count` other than 1
        self.context: str | None = None  # tells apart the meanings of one English word
        self.values = {name: _kept(value) for name, value in values.items()}

    def __str__(self) -> str:
        return worded(self, as_command) if self.values else self.translated()

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.values})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.template, *self.values.values()))

    def translated(self) -> str:
        """Gives the template in the reader's language."""
        return translated(self.template, self.many, self.values.get("count"), self.context)

    def given(self, **values: object) -> "Message":
        """Makes a copy with more values, for a message that is chosen from a table."""
        message = Message(self.template, **self.values | values)
        message.many, message.context = self.many, self.context
        return message


Text: TypeAlias = str | Message
Value: TypeAlias = str | int | Message | tuple[Text, ...]  # a tuple is shown with commas


class Offer(NamedTuple):
    """A remedy, with the values of the message that offers it."""

    remedy: Remedy
    values: Mapping[str, Value]


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """Makes a message that depends on a number, which both templates call {count}."""
    message = Message(one, count=count, **values)
    message.many = many
    return message


def in_context(context: str, template: str, /, **values: object) -> Message:
    """Makes a message whose English has another meaning elsewhere, as "light" has."""
    message = Message(template, **values)
    message.context = context
    return message


def _(template: str, /, **values: object) -> str:
    """Words a message now."""
    return fill(translated(template), values) if values else translated(template)


def _n(one: str, many: str, count: int, /, **values: object) -> str:
    """Words a message that depends on a number now."""
    return fill(translated(one, many, count), values | {"count": count})


def _p(context: str, template: str, /, **values: object) -> str:
    """Words a message with a context now."""
    return fill(translated(template, context=context), values)


def translated(
    template: str, many: str | None = None, count: Any = None, context: str | None = None
) -> str:
    """Gives a template in the reader's language, or in English if the catalogue lacks it."""
    key = _key(template, context)
    if many is None:
        return catalogue().find(key) or template
    return catalogue().find(key, int(count)) or (template if count == 1 else many)


def translation(template: str, context: str) -> str | None:
    """Gives the catalogue's phrase, which may be spelled as the English is, or else None."""
    return catalogue().find(_key(template, context))


def _key(template: str, context: str | None) -> str:
    return f"{context}\x04{template}" if context else template


def number(value: float, form: str = ",") -> str:
    """Writes a figure in one of Python's formats, such as ".1f", with the language's marks."""
    # Translators: write this very figure with your marks: 1.234,5 or 1 234,5 (no-break space).
    group, _digits, decimal = _("1,234.5").removeprefix("1").removesuffix("5").partition("234")
    marks = {ord(","): group, ord("."): decimal} if decimal else {}
    return format(value, form).translate(marks)


def comma() -> str:
    # Translators: what stands between the items of a list, such as 、 with no space.
    return _("{first}, {next}", first="", next="")


def worded(text: Text, word_remedy: Callable[[Offer], str]) -> str:
    return "".join([part if isinstance(part, str) else word_remedy(part) for part in parts(text)])


def parts(text: Value) -> Iterator[str | Offer]:
    """Yields a message's words in the reader's language, with its remedies still to be worded."""
    if isinstance(text, Message):
        for words, name, value in filled(text.translated(), text.values):
            yield words
            if isinstance(value, Remedy):
                yield Offer(value, text.values)
            elif name:
                yield from parts(value)
    elif isinstance(text, tuple):
        for place, item in enumerate(text):
            yield comma() if place else ""
            yield from parts(item)
    else:
        yield str(text)


def as_command(offer: Offer) -> str:
    command = fill(COMMANDS[offer.remedy], offer.values)
    return command if command.startswith("--") else f"`{command}`"


def fill(template: str, values: Mapping[str, object]) -> str:
    return "".join([f"{words}{value}" for words, name, value in filled(template, values)])


def filled(template: str, values: Mapping[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """Yields each run of a template's words, with the name and the value that follow it.

    The values go in last, so nothing in them is ever read as part of the template.
    """
    for words, name, grouped in _places(template):
        value: Any = values.get(name, f"{{{name}}}") if name else ""
        is_grouped = (grouped or name == "count") and isinstance(value, int)
        yield words, name, number(value) if is_grouped else value


@lru_cache(maxsize=4096)
def _places(template: str) -> list[tuple[str, str, str]]:
    pieces = [*_PLACE.split(template), "", ""]
    return list(zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True))


def _kept(value: object) -> Value:
    """Keeps a value in a form that can be stored. Anything else, such as a path, becomes text."""
    if isinstance(value, Message | Remedy | tuple) or type(value) is int:
        return value
    return str(value)
