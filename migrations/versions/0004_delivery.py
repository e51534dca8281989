"""Posts to chat and e-mail."""

from alembic import op
from sqlalchemy import Boolean, Column, Date, ForeignKey, ForeignKeyConstraint, Integer, Text, text

revision = "0004"
down_revision = "0003"


def _owner():
    return Column(
        "campaign", Integer, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
    )


def _goes_with(column, table):
    return ForeignKeyConstraint(
        ["campaign", column], [f"{table}.campaign", f"{table}.number"], ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "targets",
        _owner(),
        Column("number", Integer, primary_key=True),
        Column("url", Text, nullable=False),
        Column("masked", Text, nullable=False),
        Column("region", Integer),
        Column("gm", Boolean, nullable=False),
        Column("every", Text, nullable=False),
        Column("briefing", Text),
        Column("briefed_on", Date),
        Column("failures", Integer, nullable=False),
        Column("retry_at", Integer),
        Column("error", Text),
        Column("unfinished", Text),
        _goes_with("region", "regions"),
    )
    op.create_table(
        "outbox",
        _owner(),
        Column("target", Integer, primary_key=True),
        Column("region", Integer, primary_key=True),
        Column("first", Integer),
        Column("retracted", Boolean, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("posted", Text, nullable=False),
        _goes_with("region", "regions"),
        _goes_with("target", "targets"),
    )
    op.create_index(
        "waiting", "outbox", ["campaign", "target"], sqlite_where=text("first IS NOT NULL")
    )
