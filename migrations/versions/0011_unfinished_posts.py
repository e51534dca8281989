"""Gives up the stored rest of each half-sent post, and tells the GM so.

It is bare text, so nothing shows whether it has since become secret or been undone.
"""

from alembic import op

revision, down_revision = "0011", "0010"


def upgrade():
    op.execute(
        "UPDATE targets SET unfinished = NULL, gave_up_at = strftime('%s', 'now') "
        "WHERE unfinished IS NOT NULL"
    )
