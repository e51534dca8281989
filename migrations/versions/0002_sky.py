"""Real weather."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "sky_stations",
        Column("place", Text, primary_key=True),
        Column("station", Text, nullable=False),
    )
    op.create_table(
        "sky_troubles",
        Column("place", Text, primary_key=True),
        Column("feed", Text, primary_key=True),
        Column("since", Integer, nullable=False),
        Column("latest", Integer, nullable=False),
        Column("retry", Integer, nullable=False),
        Column("words", Text, nullable=False),
        Column("everywhere", Boolean, nullable=False),
    )
    op.create_table(
        "sky_parcels",
        Column("place", Text, primary_key=True),
        Column("shelf", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("packed", LargeBinary, nullable=False),
    )
