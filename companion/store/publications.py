"""The folders that the daemon keeps up to date, and a quick way to tell that days have changed."""

from collections.abc import Collection
from datetime import datetime
from functools import reduce
from operator import add
from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Connection, func, inspect, select, tuple_

from companion.model.sharing import Publication
from companion.rules import Slot
from companion.store.check_rows import digest_of
from companion.store.schema import campaigns, checks
from companion.store.sharing_schema import publications

_ALL = (
    select(publications, *campaigns.c["name", "position", "due"])
    .join(campaigns)
    .order_by(campaigns.c.folded_name, publications.c.folder)
)

# The weights keep a change in one column from cancelling a change in another. The first three
# hold digests of 56 bits, so the sum fits. It takes half the time of joining the columns as text.
_WEIGHTS = {
    "weather": 1,
    "first_line": 2,
    "second_line": 3,
    "visible_at": 1,
    "temperature": 2**32,
    "fahrenheit": 2**40,
    "row": 2**48,
    "weird": 2**52,
    "period": 2**53,
}
_CHECK_AS_NUMBER = reduce(
    add, (func.coalesce(checks.c[name], 0) * weight for name, weight in _WEIGHTS.items())
)


class UpdatedPublication(NamedTuple):
    """A folder that is kept up to date, and how its campaign stands. An idle tick needs no more."""

    publication: Publication
    campaign_name: str
    position: str
    due: datetime | None


def all_updated(db: Connection) -> list[UpdatedPublication]:
    return [
        UpdatedPublication(Publication(campaign, folder, markdown), name, position, due)
        for campaign, folder, markdown, name, position, due in db.execute(_ALL)
    ]


def put(db: Connection, publication: Publication) -> None:
    remove(db, publication.folder)
    db.execute(publications.insert(), asdict(publication))


def remove(db: Connection, folder: str) -> None:
    db.execute(publications.delete().filter_by(folder=folder))


def day_digests(
    db: Connection, campaign: int, regions: Collection[int], first_day: int, last: Slot
) -> dict[int, int]:
    """Gives a digest of each day's checks. It covers their real times, so it is the GM's."""
    query = (
        select(checks.c.day, func.group_concat(_CHECK_AS_NUMBER))
        .where(
            checks.c.campaign == campaign,
            checks.c.day.between(first_day, last.day),
            tuple_(checks.c.day, checks.c.period) <= tuple_(last.day, int(last.period)),
            checks.c.region.in_(regions),
        )
        .group_by(checks.c.day)
    )
    return {day: digest_of(text.encode()) for day, text in db.execute(query)}


def held(db: Connection) -> list[tuple[str, Publication]]:
    """Lists the folders with their campaigns' seeds.

    An old release's database has no such table.
    """
    if not inspect(db).has_table(publications.name):
        return []
    rows = db.execute(select(campaigns.c.seed, publications).join(campaigns))
    return [(seed, Publication(*rest)) for seed, *rest in rows]


def take_over(db: Connection, others: list[tuple[str, Publication]]) -> list[str]:
    """Keeps only another database's folders: a backup's may be stopped, or another machine's.

    Returns those that it drops.
    """
    before = [publication.folder for _, publication in held(db)]
    db.execute(publications.delete())
    here = {tuple(row) for row in db.execute(select(*campaigns.c["id", "seed"]))}
    kept = [each for seed, each in others if (each.campaign, seed) in here]
    for publication in kept:
        put(db, publication)
    return [folder for folder in before if folder not in {each.folder for each in kept}]
