"""The fields of an export, bounded so that no sum on them overflows or takes long."""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

T = TypeVar("T")
Name = str | int | float
Whole = Annotated[int, Meta(ge=-999_999_999, le=999_999_999)]
Count = Annotated[int, Meta(ge=0, le=999_999_999)]
Real = Annotated[float, Meta(ge=-1e9, le=1e9)]
Few = Annotated[list[T], Meta(max_length=500)]


class CamelFields(Struct, rename="camel"):
    """A part of an export whose keys are in camelCase. Nearly every part may have a name."""

    name: Name = ""


def fitting(items: Iterable[object], shape: type[T]) -> Iterator[T]:
    """Yields the items that have this shape. Events come in many shapes, and only one is of use."""
    for item in items:
        try:
            yield msgspec.convert(item, shape, strict=False)
        except msgspec.ValidationError:
            continue
