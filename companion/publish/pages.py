"""What `companion publish` prints."""

from collections.abc import Sequence

from companion.messages import Message, _, plural
from companion.page import Grid, Line, Page
from companion.publish.publisher import Published
from companion.publish.upkeep import UpdatedFolder


def what_was_done(done: Published) -> Message:
    if done.removed:
        said = plural(
            "Published {campaign} up to {date}: wrote {count} file and removed {removed:,}.",
            "Published {campaign} up to {date}: wrote {count} files and removed {removed:,}.",
            done.written,
            removed=done.removed,
        )
    elif done.written:
        said = plural(
            "Published {campaign} up to {date}: wrote {count} file.",
            "Published {campaign} up to {date}: wrote {count} files.",
            done.written,
        )
    else:
        said = Message("Published {campaign} up to {date}: nothing had changed.")
    return said.given(campaign=done.campaign, date=done.date)


def published_page(done: Published, daemon_is_running: bool) -> Page:
    yield Line(what_was_done(done))
    yield Line(_("Open {front_page}", front_page=done.front_page))
    if done.kept and daemon_is_running:
        yield Line(_("The daemon keeps it up to date."))
    elif done.kept:
        yield Line(
            _("The daemon will keep it up to date; start it with `companion daemon install`.")
        )
    for mention in done.mentions:
        yield Line(
            _(
                "{region} is secret, but what you wrote in these files still mentions it:",
                region=mention.region,
            ),
            style="yellow",
        )
        yield from (Line(file, indent=2) for file in mention.files)


def kept_page(folders: Sequence[UpdatedFolder]) -> Page:
    if not folders:
        yield Line(_("No folder is kept up to date; add one with `companion publish DIR --keep`."))
        return
    rows = [
        (each.campaign, _("notes") if each.markdown else _("site"), each.folder) for each in folders
    ]
    yield Grid((_("Campaign"), _("Kind"), _("Folder")), rows)


def stopped_page(stopped: UpdatedFolder) -> Page:
    yield Line(
        _(
            "{folder} is no longer kept up to date. Its files stay as they are.",
            folder=stopped.folder,
        )
    )
