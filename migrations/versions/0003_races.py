"""Rallyman races."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "races",
        Column("id", Integer, primary_key=True),
        Column("position", Integer, nullable=False, unique=True),
        Column("created_at", Integer, nullable=False),
        Column("setup", Text, nullable=False),
    )
    op.create_table(
        "race_moves",
        Column("race_id", Integer, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("move", Text, nullable=False),
    )
