"""A pin runs from a first check to a last, an override may go by game days, and checks are amended.

Pins were one to a check. Those that follow each other on a day with one weather become one.
"""

import json
from itertools import count

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0015", "0014"

_DAWN, _DUSK, _DAILY = 1, 3, 4
_FIELDS = "number", "region", "first", "last", "marker", "anchors", "own", "weather"
_OLD = (
    'SELECT campaign, region, day, period, "row", weird, picks, anchor, own, weather FROM old_pins'
)


def upgrade():
    sql = op.get_bind().exec_driver_sql
    op.add_column("overrides", sa.Column("slots", sa.Text))
    op.add_column("outbox", sa.Column("amended", sa.Text, nullable=False, server_default="[]"))
    op.add_column(
        "campaigns", sa.Column("amendments", sa.Integer, nullable=False, server_default="0")
    )
    op.rename_table("pins", "old_pins")
    op.create_table(
        "pins",
        sa.Column(
            "campaign",
            sa.Integer,
            sa.ForeignKey("campaigns.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("region", sa.Integer, nullable=False),
        sa.Column("first", sa.Text, nullable=False),
        sa.Column("last", sa.Text, nullable=False),
        sa.Column("marker", sa.Text, nullable=False),
        sa.Column("anchors", sa.Text, nullable=False),
        sa.Column("own", sa.Text),
        sa.Column("weather", sa.Text),
        sa.Column("season", sa.Text, nullable=False),
        sa.Column("is_hold", sa.Boolean, nullable=False, server_default="0"),
        sa.ForeignKeyConstraint(
            ["campaign", "region"], ["regions.campaign", "regions.number"], ondelete="CASCADE"
        ),
    )
    stored = {campaign: [] for campaign in sql("SELECT id FROM campaigns").scalars()}
    for campaign, region, day, period, row, weird, *texts in sql(_OLD).all():
        picks, anchor, own, weather = (text and json.loads(text) for text in texts)
        place = {"region": region, "slot": [day, period], "marker": [row, bool(weird), picks]}
        stored[campaign].append(place | {"anchor": anchor, "own": own, "weather": weather})
    op.drop_table("old_pins")
    for campaign, pins in stored.items():
        _convert(sql, campaign, pins)


def _convert(sql, campaign, pins):
    """Converts a campaign's pins, and those that undo would put back. No two share a number."""
    numbers = count(1)
    for pin in _joined(pins, numbers):
        values = [json.dumps(pin[f]) if isinstance(pin[f], list) else pin[f] for f in _FIELDS]
        sql("INSERT INTO pins VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', 0)", (campaign, *values))
    for rowid, text in sql(
        "SELECT rowid, action FROM actions WHERE campaign = ?", (campaign,)
    ).all():
        action = json.loads(text)
        if was := action.get("was"):
            was["pins"] = _joined(was["pins"] or [], numbers)
            sql("UPDATE actions SET action = ? WHERE rowid = ?", (json.dumps(action), rowid))


def _joined(pins, numbers):
    joined = []
    for old in sorted(pins, key=lambda pin: (pin["slot"][0], pin["region"], pin["slot"][1])):
        day, period = old["slot"]
        first, last = (_DAWN, _DUSK) if period == _DAILY else (period, period)
        same = {key: old.get(key) for key in ("region", "marker", "own", "weather")}
        if joined and joined[-1] == joined[-1] | same | {"last": [day, first - 1]}:
            joined[-1]["last"] = [day, last]
        else:
            anchors = [old.get("anchor")] * 2
            ends = {"first": [day, first], "last": [day, last], "anchors": anchors}
            joined.append({"number": next(numbers)} | same | ends)
    return joined
