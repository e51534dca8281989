"""What `doctor` finds of Open-Meteo and of each place's real weather."""

from collections.abc import Iterator
from functools import partial

from companion.app import App
from companion.messages import Message
from companion.remedy import Remedy
from companion.sky.cache import stock
from companion.sky.cache.service import open_meteo, visibly
from companion.sky.openmeteo.errors import FetchError, blames_the_key
from companion.sky.place import Place
from companion.store import campaigns
from companion.views.doctor import Finding


def open_meteo_findings(app: App) -> Iterator[Finding]:
    with app.db.read() as db:
        caches = {place: stock.status(db, place) for place in campaigns.places_in_use(db)}
    if not caches:
        yield Finding("ok", Message("not needed, since no campaign has a place"))
        return
    yield _asked(app, next(iter(caches)))
    for place, cache in caches.items():
        if cache.lasting:
            yield Finding(
                "problem",
                Message("for {place}: {error}.", place=place.short_name, error=cache.error),
            )
        elif cache.error:
            yield Finding(
                "note",
                Message(
                    "the last fetch for {place} failed ({cause}); it is tried again by itself.",
                    place=place.short_name,
                    cause=cache.error,
                ),
            )
        elif not cache.years:
            yield Finding(
                "note",
                Message(
                    "{place} has no normals yet; they are fetched with {sky}.",
                    place=place.short_name,
                    sky=Remedy.SKY,
                ),
            )


def _asked(app: App, place: Place) -> Finding:
    if app.offline:
        return Finding("note", Message("not asked, since you are working offline."))
    try:
        visibly(
            app,
            Message("Asking Open-Meteo"),
            partial(open_meteo(app).forecast, place, app.patience),
        )
    except FetchError as fault:
        if blames_the_key(fault.message):
            return Finding("problem", Message("{cause}.", cause=fault.message))
        return Finding(
            "problem",
            Message(
                "{fault}; check the network and the open_meteo_url setting, or wait. Meanwhile, "
                "checks use the stored forecast while it lasts.",
                fault=fault.message,
            ),
        )
    return Finding("ok", Message("answers for {place}", place=place.short_name))
