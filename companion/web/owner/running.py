"""Keep running, the shortcut, health, and the settings of this computer."""

from starlette.responses import Response

from companion import service
from companion.campaign.setup import options
from companion.errors import CompanionError
from companion.health.doctor import examine
from companion.health.status import pulse
from companion.messages import Message
from companion.service import shortcut
from companion.views.doctor import TOPICS
from companion.web.owner.door import Visit
from companion.web.routes import Routes
from companion.web.running import HOSTING, STOP

routes = Routes()


@routes.page("running")
def running(owner: Visit) -> Response:
    app = owner.app
    return owner.page(
        "running",
        installed=service.installed(app.home),
        daemon=pulse(app),
        can_stop=HOSTING.is_set(),
        settings=app.settings,
    )


@routes.post("health")
def health(owner: Visit) -> Response:
    diagnosis = examine(owner.app, service.installed(owner.app.home))
    return owner.part("health", diagnosis=diagnosis, topics=TOPICS)


@routes.post("keep-running")
def keep_running(owner: Visit, on: bool) -> Response:
    app = owner.app
    if not on:
        service.uninstall(app)
        return owner.done(
            Message("It is off. If this page stops answering, open Weather Companion again.")
        )
    another = not service.installed(app.home) and service.service_for(app.home).present_text()
    if another:
        raise CompanionError(
            "This computer already keeps another folder of campaigns running; turn that off from "
            "its own pages first."
        )
    served = app.settings.serve
    options.put(app, "serve", "true")  # first, so that the daemon serves from its first tick
    try:
        service.install(app)
    except CompanionError:
        if not service.installed(app.home):  # one that stays may yet start
            options.put(app, "serve", str(served))
        raise
    return owner.done(Message("It is on, and starts by itself whenever you log in."))


@routes.post("shortcut")
def make_shortcut(owner: Visit) -> Response:
    made = shortcut.make(owner.app.home)
    return owner.done(Message("The shortcut is in {folder}.", folder=made.parent))


@routes.post("stop")
def stop(owner: Visit) -> Response:
    if not HOSTING.is_set():
        raise CompanionError("These pages are served by another program, so stop that one.")
    STOP.set()
    return owner.done(Message("Weather Companion has stopped. You can close this page."))
