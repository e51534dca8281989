"""A hold on sharing, a tag for published files, a pin's named weather, and posts given up."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0008", "0007"


def upgrade():
    op.add_column("campaigns", sa.Column("on_hold", sa.Boolean, nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("publishing_tag", sa.Text))
    op.add_column("pins", sa.Column("weather", sa.Text))
    op.add_column("targets", sa.Column("gave_up_at", sa.Integer))
