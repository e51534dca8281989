"""Stores values in place of English: actions by kind, faults as messages, weird as a flag."""

import json

from alembic import op

revision, down_revision = "0012", "0011"

_WEIRD = " (weird)"


def upgrade():
    sql = op.get_bind().exec_driver_sql
    _rewrite(sql, "actions", "action", _action)
    _rewrite(sql, "outbox", "posted", lambda posted: list(map(_posted, posted)))
    # A template that no catalogue has is shown as it is, until the next try replaces it.
    sql("UPDATE targets SET error = json_object('template', error) WHERE error IS NOT NULL")
    sql("ALTER TABLE sky_troubles RENAME COLUMN words TO cause")
    sql("UPDATE sky_troubles SET cause = json_object('template', cause)")


def _rewrite(sql, table, column, convert):
    for rowid, text in sql(f"SELECT rowid, {column} FROM {table}").all():
        new = json.dumps(convert(json.loads(text)))
        sql(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (new, rowid))


def _action(old):
    """Gives an action its kind. It was known by the command that made it."""
    words, new = old["words"], {"after": old["after"]}
    verb, _, rest = words.partition(" ")
    if "overrides" in old:
        kind = "overrideadded" if words == "override set" else "overridescleared"
        return new | {
            "kind": kind,
            "unchanged": old.get("overrides_kept", 0),
            "were": old["overrides"],
        }
    if old.get("travelled"):
        return new | {"kind": "journey", "party": old["party"], "region": rest.removeprefix("go ")}
    new["readings"] = old.get("fixed", [])
    if verb in ("next", "advance"):
        party = {"party": old.get("party"), "party_was_at": old.get("party_was_at")}
        return new | {"kind": "timemoved", "before": old["before"], "span": rest or None} | party
    new["replaced"] = old.get("replaced")
    if "pins" in old:
        new["was"] = {"pins": old["pins"], "days": old.get("pin_days")}
    if words == "pin --clear":
        return new | {"kind": "pinscleared"}
    return new | ({"kind": "rerolled"} if verb == "reroll" else {"kind": "pinset", "weather": rest})


def _posted(old):
    slot, weather, fingerprint, lasting, *_ = [*old, 0]
    return [slot, weather.removesuffix(_WEIRD), fingerprint, lasting, weather.endswith(_WEIRD)]
