"""Campaigns and their record."""

revision = "0001"
down_revision = None


def upgrade() -> None:
    pass
