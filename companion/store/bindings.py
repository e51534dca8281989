"""The Discord servers and channels that the bot answers in. Each is bound to one campaign."""

from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Connection, Delete, Update, func, select

from companion.model.sharing import Binding
from companion.store.schema import campaigns, regions
from companion.store.sharing_schema import bindings

_SAME_REGION = (regions.c.campaign == bindings.c.campaign) & (regions.c.number == bindings.c.region)


class HeldBinding(NamedTuple):
    """With what tells its campaign and region from others of those numbers in another database."""

    binding: Binding
    seed: str
    region_dice: str | None


def all_bindings(db: Connection) -> list[Binding]:
    return [Binding(*row) for row in db.execute(select(bindings).order_by(*bindings.primary_key))]


def in_server(db: Connection, server: int) -> dict[int, Binding]:
    """Gives a server's bindings by channel."""
    rows = db.execute(select(bindings).filter_by(server=server))
    return {row.channel: Binding(*row) for row in rows}


def put(db: Connection, binding: Binding) -> None:
    db.execute(removal(binding))
    db.execute(bindings.insert(), asdict(binding))


def note_message(db: Connection, binding: Binding, message: int, shown: str) -> None:
    """Leaves the rest alone, since the GM may have changed it while Discord was being asked."""
    change = bindings.update().filter_by(**_place(binding), pinned=True)
    db.execute(change.values(message=message, shown=shown))


def removal(binding: Binding) -> Delete:
    return bindings.delete().filter_by(**_place(binding))


def gm_removal(binding: Binding, gm: int) -> Update:
    named = func.json_each(bindings.c.gms).table_valued("value")
    others = select(func.json_group_array(named.c.value)).where(named.c.value != gm)
    return bindings.update().filter_by(**_place(binding)).values(gms=others.scalar_subquery())


def held(db: Connection) -> list[HeldBinding]:
    joined = bindings.join(campaigns).outerjoin(regions, _SAME_REGION)
    rows = db.execute(select(campaigns.c.seed, regions.c.dice, bindings).select_from(joined))
    return [HeldBinding(Binding(*rest), seed, dice) for seed, dice, *rest in rows]


def take_over(db: Connection, others: list[HeldBinding]) -> None:
    """Makes another database's bindings the ones here, if their campaign and region are here."""
    lands = select(campaigns.c.id, campaigns.c.seed, regions.c.number, regions.c.dice).join(regions)
    here = {tuple(row) for row in db.execute(lands)}
    here |= {(campaign, seed, None, None) for campaign, seed, _, _ in here}
    for binding, seed, dice in others:
        if (binding.campaign, seed, binding.region, dice) in here:
            put(db, binding)


def _place(binding: Binding) -> dict[str, int]:
    return {"server": binding.server, "channel": binding.channel}
