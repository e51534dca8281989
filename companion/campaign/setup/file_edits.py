"""Saves an edit to a table set or a calendar, so that no other campaign changes unasked."""

from pathlib import Path

from companion.app import App
from companion.campaign.engine import stored_game
from companion.campaign.engine.catch_up import catch_up
from companion.campaign.setup.stored_copies import users_of
from companion.campaign.setup.user_files import placement
from companion.home import FileKind, file_name, has_bundled, is_bundled
from companion.store import campaigns, last_good_copies, transfer
from companion.writing import write_text


def other_users(app: App, kind: FileKind, name: str) -> list[str]:
    """Names the campaigns that use a file, apart from the one that the GM is in."""
    with app.db.read() as db:
        campaign = campaigns.named(db, app.campaign)
        return [user for user in users_of(db, kind, name) if not campaign or user != campaign.name]


def own_version(app: App, kind: FileKind, name: str) -> str:
    """Names the copy that an earlier edit gave this campaign, or else the file itself."""
    with app.db.read() as db:
        campaign = campaigns.named(db, app.campaign)
        if campaign is None:
            return name
        names = [name, file_name(f"{name}-{campaign.name}")]
        if has_bundled(kind, name):
            names.append(f"my-{name}")
        return next((each for each in names if campaign.name in users_of(db, kind, each)), name)


def save_edit(
    app: App,
    kind: FileKind,
    name: str,
    text: str,
    suffix: str = ".toml",
    *,
    for_all: bool = False,
) -> Path:
    """Writes the edited text, and returns the file that holds it.

    A bundled file always stays as it is. So does one that others use, unless `for_all`. The
    text then goes into a copy, which takes the original's place in this campaign, or in all.
    """
    name = file_name(name)
    original = app.home.files(kind).get(name)
    is_own = original is None or not is_bundled(original)
    if is_own and (for_all or not other_users(app, kind, name)):
        return _replace(app, kind, name, text, suffix)
    with app.db.read() as db:
        campaign = campaigns.named(db, app.campaign)
        users = users_of(db, kind, name)
        chosen = [
            each.id
            for each in campaigns.all_campaigns(db)
            if each.name in users and (for_all or each == campaign)
        ]
    wanted = f"{name}-{campaign.name}" if is_own and campaign else f"my-{name}"
    copy = placement(app.home, kind, wanted, suffix, text, reserved=[name])
    if copy.is_new:
        write_text(copy.path, text)
        renew_copy(app, kind, copy.path)
    for each in chosen:
        _move_to(app, each, kind, name, copy.name)
    return copy.path


def _replace(app: App, kind: FileKind, name: str, text: str, suffix: str) -> Path:
    path = app.home.config / kind / f"{name}{suffix}"
    write_text(path, text)
    for other in app.home.own_files(kind, name):
        if not other.samefile(path):
            other.unlink()  # the same name in another format or spelling
    renew_copy(app, kind, path)
    return path


def renew_copy(app: App, kind: FileKind, path: Path) -> None:
    """Tells the database of a sheet that was written, so that it knows whether it has choices."""
    if path.suffix != ".toml":
        with app.db.write() as db:
            last_good_copies.renew(db, kind, file_name(path.stem), path)


def _move_to(app: App, campaign: int, kind: FileKind, old: str, new: str) -> None:
    """Gives a campaign the copy, as if its own file had been edited: no date or weather jumps."""
    with stored_game(app, write=True, campaign=catch_up(app, campaign=campaign)) as game:
        if kind == "tables":
            transfer.rename_tables(game.db, game.id, old, new)
            game.update()  # so that open pages see a change
        else:
            game.update(calendar=new)
