"""What every table is built from."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import Column, Dialect, Integer, MetaData, Table, Text, TypeDecorator

from companion import stored_messages

metadata = MetaData()


class Instant(TypeDecorator[datetime]):
    """Seconds since 1970, because SQLite's own date-times lose their offset."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


class Json(TypeDecorator[Any]):
    """A typed value, such as a Struct, kept as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any = Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else stored_messages.encode(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else stored_messages.decode(value, self.kind)


def columns_for(table: Table, shape: type[msgspec.Struct]) -> list[Column[Any]]:
    """Lists the columns that fill a Struct, in the order of its fields."""
    return [table.c[name] for name in shape.__struct_fields__]
