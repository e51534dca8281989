"""Reads the fields of a request, and names the one that is wrong."""

from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from companion.messages import Message
from companion.text import one_of
from companion.web.replies import Refused

FLAGS = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
FLAGS |= dict.fromkeys(("false", "f", "no", "n", "off", "0"), False)

Word = Annotated[str, Meta(max_length=200)]
AnyWord = Word | None


def about(description: str) -> Meta:
    return Meta(description=description)


class Fields(Struct):
    """What a query, a form or a body may hold."""

    numbers_are_text: ClassVar[bool] = False  # whether 0.2 may stand for "0.2"

    def values(self, *but: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__struct_fields__ if name not in but}


Shape = TypeVar("Shape", bound=Fields)


def read_fields(shape: type[Shape], sent: Mapping[str, object]) -> Shape:
    values, known = {}, {field.encode_name: field for field in msgspec.structs.fields(shape)}
    for name, field in known.items():
        if name in sent:
            values[field.name] = read_field(name, sent[name], field.type, shape.numbers_are_text)
        elif field.required:
            raise Refused(422, Message("`{field}` is missing; give it a value.", field=name))
    unknown = [name[:50] for name in sent if name not in known]
    if unknown and shape.__struct_config__.forbid_unknown_fields:
        said = Message("There is no field `{field}`; correct or remove it.", field=unknown[0])
        raise Refused(422, said)
    return shape(**values)


def read_field(name: str, value: object, annotation: Any, numbers_are_text: bool = False) -> Any:
    """Gives a value as its type. A form or a query sends numbers and flags as text."""
    kind = inspect.type_info(annotation)
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        kind = kind.type if isinstance(kind, inspect.Metadata) else kind.types[0]
    match kind, value:
        case inspect.BoolType(), str(text):
            value = FLAGS.get(text.lower(), text)
        case inspect.IntType() | inspect.FloatType(), str(text):
            with suppress(ValueError):  # msgspec itself would refuse "+2", "03" and ".5"
                value = float(text) if isfinite(float(text)) else ""
        case inspect.StrType(), _ if numbers_are_text and type(value) in (int, float):
            value = str(value)
    try:
        return msgspec.convert(value, annotation, strict=False)
    except msgspec.ValidationError:
        raise Refused(422, _fault(kind, value, annotation).given(field=name)) from None


def _fault(kind: inspect.Type, value: object, annotation: Any) -> Message:
    match kind, value:
        case inspect.StrType(max_length=most), str():
            said = Message("`{field}` is too long; keep it to {max_length} characters.")
            return said.given(max_length=most)
        case inspect.StrType(), _:
            return Message("`{field}` takes text; put it in quotes.")
        case inspect.IntType(ge=int(least)), int(number) | float(number) if number < least:
            return Message("`{field}` is too small; give {ge} or more.", ge=least)
        case inspect.IntType(le=int(most)), int(number) | float(number) if number > most:
            return Message("`{field}` is too large; give {le} or less.", le=most)
        case inspect.IntType(), _:
            return Message("`{field}` takes a whole number, such as 3.")
        case inspect.FloatType(), _:
            return Message("`{field}` takes a number, such as 51.5.")
        case inspect.BoolType(), _:
            return Message("`{field}` takes true or false.")
        case inspect.LiteralType() | inspect.EnumType(), _:
            while get_args(annotation) and get_origin(annotation) is not Literal:
                annotation = get_args(annotation)[0]  # `kind` has the choices out of order
            expected = one_of(f"'{choice}'" for choice in get_args(annotation) or annotation)
            return Message("`{field}` takes one of these: {expected}.", expected=expected)
    return Message("`{field}` takes a real date, written as 2027-06-29.")
