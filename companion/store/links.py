"""The keys in the web page's secret links: two for each campaign, and one for the race board."""

import secrets
from typing import NamedTuple

from sqlalchemy import Connection, select

from companion.model import Role
from companion.store.schema import campaigns
from companion.store.sharing_schema import links, race_link


class HeldKey(NamedTuple):
    owner: tuple[int, str] | None  # a campaign's id and seed, or None for the race board
    role: str
    key: str


def key_of(db: Connection, role: Role, campaign: int | None, *, renew: bool = False) -> str:
    """Makes the key if there is none yet. The race board's belongs to no campaign."""
    table = race_link if role is Role.RACE else links
    whose = {} if role is Role.RACE else {"campaign": campaign, "role": role}
    if renew:
        db.execute(table.delete().filter_by(**whose))
    key: str | None = db.scalar(select(table.c.key).filter_by(**whose))
    if key is None:
        key = secrets.token_urlsafe(16)
        db.execute(table.insert(), {"key": key, **whose})
    return key


def campaign_opened_by(db: Connection, role: Role, key: str) -> str | None:
    """Gives the name of a key's campaign. SQLite's time to compare keys would give them away."""
    held = select(links.c.key, campaigns.c.name).join(campaigns).where(links.c.role == role)
    names: list[str] = [name for real, name in db.execute(held) if _same(real, key)]
    return names[0] if names else None


def opens_race(db: Connection, key: str) -> bool:
    return any(_same(real, key) for real in db.scalars(select(race_link.c.key)))


def owners(db: Connection) -> set[tuple[int, str]]:
    return {(row.id, row.seed) for row in db.execute(select(campaigns.c.id, campaigns.c.seed))}


def all_keys(db: Connection) -> list[HeldKey]:
    held = select(*campaigns.c["id", "seed"], *links.c["role", "key"]).join(campaigns)
    keys = [HeldKey((row.id, row.seed), row.role, row.key) for row in db.execute(held)]
    return keys + [HeldKey(None, Role.RACE, key) for key in db.scalars(select(race_link.c.key))]


def take_over(db: Connection, keys: list[HeldKey]) -> None:
    """Replaces every key with those of another database, for the campaigns that both have."""
    db.execute(links.delete())
    db.execute(race_link.delete())
    here = owners(db)
    for owner, role, key in keys:
        if owner is None:
            db.execute(race_link.insert(), {"key": key})
        elif owner in here:
            campaign, _ = owner
            db.execute(links.insert(), {"campaign": campaign, "role": role, "key": key})


def _same(real: str, given: str) -> bool:
    return secrets.compare_digest(real.encode(), given.encode())
