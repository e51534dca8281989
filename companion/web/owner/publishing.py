"""The almanac as a static site and as notes."""

from starlette.responses import Response

from companion import locks
from companion.campaign.setup import options
from companion.messages import Message
from companion.publish import default_folders
from companion.publish.pages import what_was_done
from companion.web.fields import Word
from companion.web.owner.door import Visit
from companion.web.owner.uploads import download, scratch
from companion.web.routes import Routes

routes = Routes()

STOPPED = Message("It is no longer kept up to date. Its files stay as they are.")


@routes.page("publish")
def publishing(owner: Visit) -> Response:
    owner.need_campaign()
    return owner.page(
        "publish",
        folders=default_folders.folders_of(owner.app),
        site_url=options.get(owner.app, "site_url").value,
        running=locks.is_running(owner.app.home),
    )


@routes.post("publish")
def publish(owner: Visit, markdown: bool) -> Response:
    return owner.done(what_was_done(default_folders.publish_default(owner.app, markdown=markdown)))


@routes.post("publish/take-over")
def take_over(owner: Visit, markdown: bool) -> Response:
    done = default_folders.publish_default(owner.app, markdown=markdown, take_over=True)
    return owner.done(what_was_done(done), go=owner.at("publish"))


@routes.post("publish/keep")
def keep(owner: Visit, markdown: bool, on: bool) -> Response:
    if not on:
        default_folders.stop_default(owner.app, markdown=markdown)
        return owner.done(STOPPED)
    done = default_folders.publish_default(owner.app, markdown=markdown, keep=True)
    return owner.done(what_was_done(done))


@routes.post("publish/stop")
def stop(owner: Visit, name: Word) -> Response:
    default_folders.stop_other(owner.app, name)
    return owner.done(STOPPED)


@routes.page("download/site")
def save_site(owner: Visit) -> Response:
    return download(default_folders.zipped_site(owner.app, scratch(owner)))
