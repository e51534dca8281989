"""Campaigns and their record."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def required(kind, *names):
    return [sa.Column(name, kind, nullable=False) for name in names]


def optional(kind, *names):
    return [sa.Column(name, kind) for name in names]


def key(kind, *names):
    return [sa.Column(name, kind, primary_key=True) for name in names]


def of_campaign(table, *columns, **options):
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    owner = sa.Column("campaign", sa.Integer, campaign, primary_key=True)
    op.create_table(table, owner, *columns, **options)


def in_region():
    return sa.ForeignKeyConstraint(
        ["campaign", "region"], ["regions.campaign", "regions.number"], ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        *key(sa.Integer, "id"),
        *required(sa.Text, "name", "seed"),
        *optional(sa.Text, "place"),
        *required(sa.Text, "calendar"),
        *required(sa.Integer, "epoch"),
        *required(sa.Text, "options"),
        *required(sa.Boolean, "current"),
        *optional(sa.Integer, "due"),
        *optional(sa.Text, "anchor"),
        sa.Column("folded_name", sa.Text, nullable=False, unique=True),
        sqlite_autoincrement=True,
    )
    of_campaign(
        "regions",
        *key(sa.Integer, "number"),
        *required(sa.Text, "name", "dice", "tables", "hemisphere"),
        *optional(sa.Text, "place"),
    )
    of_campaign("segments", *key(sa.Integer, "number"), *required(sa.Text, "segment"))
    of_campaign(
        "checks",
        *key(sa.Integer, "day", "period", "region"),
        *required(sa.Text, "real_date"),
        *required(sa.Integer, "visible_at", "ahead", "covered", "row", "weird"),
        *required(sa.Text, "why"),
        *optional(sa.Integer, "die", "reroll"),
        *required(sa.Integer, "attempt", "inputs", "weather"),
        *optional(sa.Integer, "temperature"),
        *required(sa.Integer, "spell_start"),
        *optional(sa.Integer, "lingers_until"),
        in_region(),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "boosts", "checks", ["campaign", "real_date", "why"], sqlite_where=sa.text("why = 'boost'")
    )
    of_campaign("snapshots", *key(sa.Integer, "digest"), *required(sa.Text, "json"))
    of_campaign(
        "fixed_readings",
        *key(sa.Text, "place"),
        *key(sa.Date, "date"),
        *required(sa.Text, "reading"),
    )
    of_campaign(
        "overrides",
        *key(sa.Integer, "number"),
        *required(sa.Date, "first", "last"),
        *optional(sa.Integer, "modifier"),
        *optional(sa.Boolean, "weird"),
        *required(sa.Text, "note"),
        *optional(sa.Integer, "region"),
        in_region(),
    )
    of_campaign(
        "pins",
        *key(sa.Integer, "day", "period", "region"),
        *required(sa.Integer, "row"),
        *required(sa.Boolean, "weird"),
        in_region(),
    )
    of_campaign("actions", *key(sa.Integer, "number"), *required(sa.Text, "action"))
    op.create_table(
        "copies", *key(sa.Text, "kind", "name"), *required(sa.Text, "fingerprint", "json")
    )
