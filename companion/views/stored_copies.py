"""A table set or calendar that was written back from the database, or let go."""

from companion.campaign.setup.stored_copies import Recovered
from companion.home import FileKind
from companion.messages import Message, _
from companion.page import Line, Page
from companion.remedy import Remedy


def recovered_page(recovered: Recovered) -> Page:
    yield Line(
        _("Wrote the stored copy to {file}, without the original's comments.", file=recovered.file)
    )
    if recovered.beside:
        yield Line(
            _(
                "It is called {recovered}, and {beside} is as it was.",
                recovered=recovered.name,
                beside=recovered.beside,
            )
        )


def forgotten_page(kind: FileKind, name: str) -> Page:
    yield Line(_("Your {name} is no longer used.", name=name))
    yield Line(
        Message(
            "To have it back, run {recover}.",
            recover=Remedy.RECOVER_TABLES if kind == "tables" else Remedy.RECOVER_CALENDAR,
            name=name,
        )
    )
