"""What `companion publish` prints."""

from collections.abc import Sequence

from companion.page import Grid, Line, Page
from companion.publish.kept import KeptFolder
from companion.publish.publisher import Published
from companion.text import counted


def what_was_done(done: Published) -> str:
    changes = f"wrote {counted(done.written, 'file')}"
    if done.removed:
        changes += f" and removed {done.removed:,}"
    if not done.written and not done.removed:
        changes = "nothing had changed"
    return f"Published {done.campaign} up to {done.date}: {changes}."


def published_page(done: Published, daemon_is_running: bool) -> Page:
    yield Line(what_was_done(done))
    yield Line(f"Open {done.front_page}")
    if done.kept and daemon_is_running:
        yield Line("The daemon keeps it up to date.")
    elif done.kept:
        yield Line("The daemon will keep it up to date; start it with `companion daemon install`.")
    for mention in done.mentions:
        yield Line(
            f"{mention.region} is secret, but what you wrote in these files still mentions it:",
            style="yellow",
        )
        yield from (Line(file, indent=2) for file in mention.files)


def kept_page(folders: Sequence[KeptFolder]) -> Page:
    if not folders:
        yield Line("No folder is kept up to date; add one with `companion publish DIR --keep`.")
        return
    rows = [(each.campaign, "notes" if each.markdown else "site", each.folder) for each in folders]
    yield Grid(("Campaign", "Kind", "Folder"), rows)


def stopped_page(kept: KeptFolder) -> Page:
    yield Line(f"{kept.folder} is no longer kept up to date. Its files stay as they are.")
