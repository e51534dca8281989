"""A target remembers which licence notice it last had, and in which month."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0016", "0015"


def upgrade():
    op.add_column("targets", sa.Column("credited", sa.Integer))
