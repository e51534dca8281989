"""Where a check or a pin lies on a table with dice of its own, and what those dice showed."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0013", "0012"


def upgrade():
    op.add_column("checks", sa.Column("own_dice", sa.Text))
    op.add_column("pins", sa.Column("picks", sa.Text, nullable=False, server_default="[]"))
