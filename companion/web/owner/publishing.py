"""The almanac as a static site and as notes."""

from fastapi import Response

from companion import locks
from companion.publish import ready_folders
from companion.publish.pages import what_was_done
from companion.web.owner.door import InCampaign, Owner, Tick, Word, order, page
from companion.web.owner.uploads import Scratch, download

STOPPED = "It is no longer kept up to date. Its files stay as they are."


@page("publish")
def publishing(owner: InCampaign) -> Response:
    return owner.page(
        "publish",
        folders=ready_folders.folders_of(owner.app),
        running=locks.is_running(owner.app.home),
    )


@order("publish")
def publish(owner: Owner, markdown: Tick) -> Response:
    return owner.done(what_was_done(ready_folders.publish_ready(owner.app, markdown=markdown)))


@order("publish/take-over")
def take_over(owner: Owner, markdown: Tick) -> Response:
    done = ready_folders.publish_ready(owner.app, markdown=markdown, take_over=True)
    return owner.done(what_was_done(done), go=owner.at("publish"))


@order("publish/keep")
def keep(owner: Owner, markdown: Tick, on: Tick) -> Response:
    if not on:
        ready_folders.stop_ready(owner.app, markdown=markdown)
        return owner.done(STOPPED)
    done = ready_folders.publish_ready(owner.app, markdown=markdown, keep=True)
    return owner.done(what_was_done(done))


@order("publish/stop")
def stop(owner: Owner, name: Word) -> Response:
    ready_folders.stop_other(owner.app, name)
    return owner.done(STOPPED)


@page("download/site")
def save_site(owner: Owner, folder: Scratch) -> Response:
    return download(ready_folders.zipped_site(owner.app, folder))
