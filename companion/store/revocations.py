"""The access that was withdrawn, kept outside the database for a restore to honour.

The record holds a short digest of each, salted with its campaign's seed. It gives away no secret.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Delete, Update, select

from companion.messages import Message
from companion.store import bindings
from companion.store.backup import folder_of
from companion.store.schema import campaigns
from companion.store.sharing_schema import targets
from companion.writing import write_text

RECORD = "revoked.txt"


class Grant(NamedTuple):
    """What lets weather out: a webhook, a binding of the bot or one of its GMs."""

    campaign: tuple[int, str]  # its id and seed, since another database may reuse the id
    words: Message
    removal: Delete | Update


def grants(db: Connection) -> dict[str, Grant]:
    """Gives all the grants that the database holds, by digest."""
    found = {}
    owner = campaigns.c["seed", "name"]
    # The same URL with other settings is another grant: it may have been the GM's before.
    settings = targets.c["url", "gm", "region", "every", "briefing"]
    posts = select(*owner, *targets.c["campaign", "number", "masked"], *settings)
    for seed, name, campaign, number, masked, *rest in db.execute(posts.join(campaigns)):
        removal = targets.delete().filter_by(campaign=campaign, number=number)
        words = Message("{name}'s posts to {masked}", name=name, masked=masked)
        found[_digest(campaign, seed, *rest)] = Grant((campaign, seed), words, removal)
    return found | dict(_bot_grants(db))


def _bot_grants(db: Connection) -> Iterator[tuple[str, Grant]]:
    names = {row.id: row.name for row in db.execute(select(*campaigns.c["id", "name"]))}
    for binding, seed, _ in bindings.held(db):
        owner, place = (binding.campaign, seed), (binding.server, binding.channel)
        name, where = names[binding.campaign], binding.channel or binding.server
        words = Message(
            "{campaign}'s old binding in Discord, to {place}", campaign=name, place=where
        )
        yield _digest(owner, place, binding.region), Grant(owner, words, bindings.removal(binding))
        for gm in binding.gms:
            words = Message(
                "{campaign}'s GM {gm} in Discord, at {place}", campaign=name, gm=gm, place=where
            )
            removal = bindings.gm_removal(binding, gm)
            yield _digest(owner, place, "gm", gm), Grant(owner, words, removal)


@contextmanager
def recorded(db: Connection, database: Path) -> Iterator[None]:
    """Notes what a write takes away or gives again, before that write is committed."""
    before = grants(db).keys()
    yield
    after = grants(db).keys()
    if before != after:
        revoked = read(database)
        if (now := (revoked | before) - after) != revoked:
            write(database, now)


def read(database: Path, *elsewhere: Path) -> set[str]:
    """Reads the withdrawals, with those of other folders, such as another machine's backups."""
    paths = [folder / RECORD for folder in (database.parent, folder_of(database), *elsewhere)]
    texts = [path.read_text("ascii", errors="ignore") for path in paths if path.is_file()]
    return set(re.findall(r"\b[0-9a-f]{16}\b", "\n".join(texts)))


def write(database: Path, revoked: set[str]) -> None:
    """Writes the record twice, since people both copy the backups folder and clear it out."""
    text = "".join(f"{digest}\n" for digest in sorted(revoked))
    write_text(database.parent / RECORD, text)
    with suppress(OSError):  # a fault there must not keep a leaked link alive
        write_text(folder_of(database) / RECORD, text)


def _digest(*parts: object) -> str:
    return blake2b("\n".join(map(str, parts)).encode(), digest_size=8).hexdigest()
