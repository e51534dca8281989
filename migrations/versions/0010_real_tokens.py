"""Tokens from a real bag that wait for a race's checks."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0010", "0009"


def upgrade():
    op.add_column("races", sa.Column("real_tokens", sa.Text))
