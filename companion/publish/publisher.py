"""Brings one folder up to date."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from companion.app import App
from companion.campaign.engine import Game, read_game
from companion.errors import CompanionError, system_cause
from companion.files import typed_path
from companion.language import speaking
from companion.locks import Busy
from companion.messages import Message
from companion.model.sharing import Mention, Publication
from companion.publish import changes, ownership
from companion.publish.almanac import Almanac
from companion.publish.folder import digest, encoded, make_folder
from companion.publish.mentions import SecretRegions
from companion.publish.notes import Notebook
from companion.publish.site import StaticSite
from companion.remedy import Remedy
from companion.store import publications
from companion.text import some_of

PATIENCE = 60  # seconds to wait for another process that is writing the folder
_MANY_DAYS = 1000  # so many take long enough to be worth a word


class Published(Struct, frozen=True):
    campaign: str
    folder: str
    markdown: bool
    front_page: str
    date: str  # the game date that it reaches
    written: int  # files
    removed: int
    in_the_way: list[str]  # files that are not ours, where one of ours would go
    kept: bool  # up to date, by the daemon
    mentions: list[Mention]  # of secret regions, in the GM's own files


def publish(
    app: App,
    where: str,
    *,
    markdown: bool = False,
    keep: bool = False,
    afresh: bool = False,
    take_over: bool = False,
    may_stop: Callable[[], None] = lambda: None,
) -> Published:
    """Publishes the current campaign in a folder.

    `afresh` compares every file, and `take_over` goes on with files that another campaign
    published. `may_stop` is called between files, and may raise.
    """
    if not where.strip():
        raise CompanionError("The folder's name is empty; give one, such as site.")
    root = Path(os.path.realpath(typed_path(where)))
    _refuse_unfit(app, root, markdown)
    key = digest(os.fsencode(os.path.normcase(root)), markdown)
    run_file = app.home.publishing_records / f"{key}.json"
    try:
        with (
            _alone(app, root),
            read_game(app, players=True) as game,
            speaking(app.catalogue(game.campaign.options.language)),
        ):
            publication = Publication(game.id, str(root), markdown)
            kept = _is_kept(game, publication)
            almanac, folder = Almanac(game), ownership.opened(game, root, may_stop)
            writer = Notebook(almanac, folder) if markdown else StaticSite(almanac, folder)
            _claim(game, writer, take_over)
            secrets = SecretRegions(game, folder, markdown, folder.has(writer.front))
            _update(game, writer, run_file, afresh or take_over)
            mentions = secrets.find_mentions(everywhere=afresh)
    except OSError as error:
        raise CompanionError(
            "Cannot write {filename2} ({cause}); put that right, or choose another folder.",
            filename2=error.filename2 or error.filename or root,
            cause=system_cause(error),
        ) from None
    if keep:
        with app.db.write() as db:
            publications.put(db, publication)
    if folder.in_the_way:
        app.notice(
            Message(
                "No weather was written to {files} in {folder}, since what is there is not ours "
                "or has lost our marks; move it, and publish again with {afresh}.",
                files=some_of(folder.in_the_way),
                folder=root,
                afresh=Remedy.PUBLISH_AFRESH,
            )
        )
    return Published(
        campaign=almanac.campaign,
        folder=str(root),
        markdown=markdown,
        front_page=str(root / writer.front),
        date=almanac.todays[almanac.regions[0]].date,
        written=folder.written,
        removed=folder.removed,
        in_the_way=folder.in_the_way,
        kept=keep or kept,
        mentions=mentions,
    )


def _claim(game: Game, writer: StaticSite | Notebook, take_over: bool) -> None:
    """Makes sure that the folder is this campaign's, or nobody's."""
    folder = writer.folder
    others = ownership.other_tags(folder, markdown=isinstance(writer, Notebook))
    if others and not take_over:
        raise CompanionError(
            "{folder} was not published from {campaign} but from another campaign or copy, so it "
            "is left alone. Choose another folder. If you have moved the campaign here and want "
            "to go on with that folder, use {take_over}.",
            folder=folder.root,
            campaign=game.campaign.name,
            take_over=Remedy.TAKE_OVER,
        )
    folder.former_tags |= others
    for name in writer.top_files:
        if folder.is_in_the_way(name):
            raise CompanionError(
                "{root} was not published from {campaign}, so it is left alone; choose another "
                "folder, or move that file.",
                root=folder.root / name,
                campaign=game.campaign.name,
            )


def _update(game: Game, writer: StaticSite | Notebook, run_file: Path, afresh: bool) -> None:
    app, folder = game.app, writer.folder

    def front() -> str:
        return digest(encoded(folder.read(writer.front) or ""))

    last = changes.read_last_run(run_file)
    unfinished = replace(last, basis="")
    before = unfinished if afresh else last
    this_run, since = changes.compare(game, writer.almanac, before, folder.tag, front())
    if since is None:
        return
    make_folder(folder.root)
    folder.clear_draft()
    changes.save_last_run(run_file, unfinished)  # after a kill, every file is compared
    with (
        app.progress(Message("Publishing"))
        if this_run.today - since > _MANY_DAYS
        else nullcontext()
    ):
        if since == 0 or this_run.today < last.today:
            writer.clear_away()
        writer.write(since)
        announced = writer.announce(last.announced, app.now())
        folder.sync()
    changes.save_last_run(run_file, replace(this_run, front=front(), announced=announced))


def _refuse_unfit(app: App, root: Path, markdown: bool) -> None:
    if os.path.isfile(root):  # noqa: PTH113  # pathlib's raises for a name that is too long
        raise CompanionError("{root} is a file; name a folder.", root=root)
    if not markdown and any(each.resolve().is_relative_to(root) for each in app.home):
        raise CompanionError(
            "{root} holds the GM's own data, which would go online with the site; give the site a "
            "folder of its own.",
            root=root,
        )


def _is_kept(game: Game, publication: Publication) -> bool:
    for updated in publications.all_updated(game.db):
        if updated.publication == publication:
            return True
        if updated.publication.folder == publication.folder:
            fault = Message(
                "{campaign}'s site is kept up to date in {folder}; choose another folder, or end "
                "that with {stop}."
            )
            if updated.publication.markdown:
                fault = Message(
                    "{campaign}'s notes are kept up to date in {folder}; choose another folder, "
                    "or end that with {stop}."
                )
            raise CompanionError(
                fault.given(
                    campaign=updated.campaign_name,
                    folder=publication.folder,
                    stop=Remedy.STOP_PUBLISHING,
                )
            )
    return False


@contextmanager
def _alone(app: App, root: Path) -> Iterator[None]:
    """Locks a folder. Do it before reading the game, so that no older state overwrites a newer."""
    app.db  # noqa: B018  # it makes the data folder, which is private
    name = f"{digest(os.fsencode(os.path.normcase(root)))}.lock"
    try:
        with FileLock(app.home.publishing_records / name, timeout=PATIENCE):
            yield
    except Timeout:
        raise Busy(
            "Another Weather Companion is still writing {folder}; try again later.", folder=root
        ) from None
