"""Says what a parser found wrong, in a sentence of ours that also says what would work.

The parsers describe a fault only in their own English, so its place and kind are read from that.
"""

import re
from collections.abc import Iterator

import msgspec

from companion.errors import placed
from companion.messages import Message, Text

_KINDS = {
    "int": Message("a whole number"),
    "float": Message("a number"),
    "str": Message("text in quotes"),
    "bool": Message("true or false"),
    "array": Message("a list"),
    "object": Message("a table"),
}
_LINE_AND_COLUMN = re.compile(r"line (\d+),? column (\d+)")
_BYTE = re.compile(r"\(byte (\d+)\)")


def line_of(error: Exception, text: str) -> int:
    """Finds the line at which a TOML or JSON text goes wrong. A cut one does so at its end."""
    if found := _LINE_AND_COLUMN.search(str(error)):
        return int(found[1])
    byte = _BYTE.search(str(error))
    return text.encode(errors="replace")[: int(byte[1]) if byte else None].rstrip().count(b"\n") + 1


def shape_fault(error: msgspec.ValidationError) -> Message:
    """Names the field that does not fit, counting from 1, and says what it takes."""
    fault, _, path = str(error).partition(" - at `$")
    path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.strip(".`"))
    sentence = next(_sentences(fault), Message("that value cannot be used here; correct it."))
    return placed(path.replace(".", ", "), sentence) if path else sentence


def _sentences(fault: str) -> Iterator[Message]:
    if found := re.search(r"unknown field `(.{0,80})", fault):
        yield Message("there is no key '{key}'; correct or remove it.", key=found[1].rstrip("`"))
    if found := re.search(r"missing required field `(.*)`", fault):
        yield Message("the key '{key}' is missing; add it.", key=found[1])
    if found := re.search(r"Invalid (?:enum )?value (.{0,80})", fault):
        yield Message("{value} is not one of the choices here; correct it.", value=found[1])
    if found := re.search(r"of length ([<>])= (\d+)", fault):
        if found[1] == "<":
            yield Message("it is too long; cut it to {most} or fewer.", most=found[2])
        yield Message("it is too short; give {least} or more.", least=found[2])
    if found := re.search(r"` ([<>])=? (\S+)", fault):
        if found[1] == "<":
            yield Message("the number is too large; the limit is {most}.", most=found[2])
        yield Message("the number is too small; the limit is {least}.", least=found[2])
    if found := re.match(r"Expected `(\w+)[^`]*`, got", fault):
        wanted: Text = _KINDS.get(found[1], found[1])
        yield Message("the value is of the wrong kind; give {wanted}.", wanted=wanted)
