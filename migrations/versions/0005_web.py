"""The web page's secret links."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "links",
        Column(
            "campaign", Integer, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
        ),
        Column("role", Text, primary_key=True),
        Column("key", Text, nullable=False),
    )
    op.create_table("race_link", Column("key", Text, primary_key=True))
