"""The table sets, and their editor."""

from typing import Literal

import msgspec
from starlette.responses import Response

from companion.campaign.engine import stored_game
from companion.campaign.setup import (
    own_files,
    previews,
    regions,
    stored_copies,
    table_edits,
    table_installs,
)
from companion.campaign.setup import tables as table_sets
from companion.campaign.setup.user_files import lost_files
from companion.errors import CompanionError
from companion.home import file_name, has_bundled
from companion.markup.sentences import as_words
from companion.messages import Message, Text
from companion.page import percent
from companion.tables import form, form_hints
from companion.tables.blanks import blank_tables
from companion.tables.boxes import Boxes
from companion.tables.condition import CONDITION_NAMES
from companion.tables.dice_checks import check_dice
from companion.tables.dice_form import DiceForm, dice_form
from companion.tables.dice_model import DIRECTIONS, FLOWER
from companion.tables.reading.choices import TableCorrection
from companion.tables.reading.fields import notes_title
from companion.tables.starter import as_csv, as_toml
from companion.text import listed
from companion.views import tables as views
from companion.web.fields import AnyWord, Word
from companion.web.owner.choices import on_offer
from companion.web.owner.door import Visit
from companion.web.owner.uploads import Shape, download, received, scratch, sent_as
from companion.web.replies import JsonResponse
from companion.web.routes import Routes

routes = Routes()

NOT_IN_USE = Message("To play with these tables, choose a region and press Use them.")


@routes.page("tables")
def all_sets(owner: Visit) -> Response:
    reports = sorted(table_sets.report_all(owner.app), key=lambda report: not report.own)
    return owner.page(
        "tables",
        **on_offer(owner.app),
        reports=reports,
        lost=lost_files(owner.app.home, "tables"),
        used_in={name: views.used_in(users) for name, users in _users(owner).items()},
    )


@routes.page("editor")
def editor(owner: Visit, name: str) -> Response:
    opened = table_edits.open_set(owner.app, name)
    users = _users(owner).get(opened.report.name, ())
    others = [user.campaign for user in users if user.campaign != owner.app.campaign]
    regions = []
    if owner.app.campaign:
        with stored_game(owner.app) as game:
            regions = [region.name for region in game.regions.chosen(None)]  # the party's first
    return owner.page(
        "editor",
        opened=opened,
        document=_as_json(opened.form),
        used_in=views.used_in(users) if users else "",
        others=listed(others) if others else "",
        regions=regions,
        notes_title=notes_title,
        units=owner.app.units,
        blanks=_as_json({kind: dice_form(table) for kind, table in blank_tables().items()}),
        flower=_as_json(FLOWER),
        directions=_as_json(DIRECTIONS),
        conditions=CONDITION_NAMES,
        lands=bundled_lands(owner),
    )


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _sent(owner: Visit, shape: type[Shape]) -> Shape:
    return sent_as(shape, received(owner, "tables").read_bytes())


def bundled_lands(owner: Visit) -> list[str]:
    return [name for name in sorted(owner.app.home.files("tables")) if has_bundled("tables", name)]


def _users(owner: Visit) -> dict[str, tuple[table_sets.SetUser, ...]]:
    """Finds who uses each set. With no campaign, there may be no database to ask."""
    return table_sets.users_by_set(owner.app) if owner.app.campaign else {}


@routes.post("tables")
def start(owner: Visit, name: Word, source: AnyWord = None, kind: Word = "") -> Response:
    if blank := blank_tables().get(kind):
        started = table_edits.start_with(owner.app, name, blank)
    else:
        source = source and file_name(source)
        started = table_installs.start(owner.app, name, source, csv=False).report.name
    return owner.done(go=owner.at("editor", name=started))


@routes.post("upload/edited")
def save(owner: Visit, name: str, version: str, all_campaigns: bool = False) -> Response:
    saved = table_edits.save(owner.app, name, version, _sent(owner, form.SetForm), all_campaigns)
    return _edited(owner, saved, Message("Saved."))


@routes.post("tables/give")
def give(owner: Visit, name: Word, column: Word, all_campaigns: bool = False) -> Response:
    saved = table_edits.correct(owner.app, name, TableCorrection(give=(column,)), all_campaigns)
    return _edited(owner, saved, views.given(column))


def _edited(owner: Visit, saved: table_installs.InstalledTables, outcome: Text) -> Response:
    hint = [NOT_IN_USE] if saved.instead_of and not saved.users else []
    editor = owner.at("editor", name=saved.report.name)
    return owner.done(outcome, *views.reach(saved), *hint, go=editor)


@routes.post("upload/sample")
def sample(owner: Visit, season: int = 0, natural: bool = False) -> Response:
    units = owner.app.units
    tables = form.filled_in(_sent(owner, form.SetForm), units)
    week = previews.sample_week(owner.app, tables, season, natural)
    return owner.part("week", week=week, units=units)


class BeingTyped(msgspec.Struct):
    boxes: Boxes  # of the chosen weather
    table: DiceForm | None = None
    place: int = 0  # of the chosen result


@routes.post("upload/hints")
def hints(owner: Visit) -> Response:
    typed = _sent(owner, BeingTyped)
    sky = form_hints.derived_condition(typed.boxes, owner.app.units)
    found: dict[str, object] = {"condition": as_words(CONDITION_NAMES[sky]) if sky else ""}
    try:
        if typed.table:
            table = form_hints.outline(typed.table)
            found["odds"] = [percent(p) if p else "" for p in form_hints.odds(table, typed.place)]
            check_dice([table])
    except CompanionError as error:
        found["fault"] = as_words(error.message)
    return JsonResponse(found)


@routes.post("tables/use")
def use(owner: Visit, name: Word, region: Word) -> Response:
    changed = regions.change(owner.app, region, tables=file_name(name))
    return owner.done(
        Message(
            "{region} uses {tables} from its next weather check.",
            region=changed.name,
            tables=changed.tables,
        )
    )


@routes.page("download/tables.{kind}")
def save_as(owner: Visit, name: str, kind: Literal["csv", "toml"]) -> Response:
    tables = table_sets.look_up(owner.app, file_name(name) or "?")
    path = scratch(owner) / f"{file_name(name)}.{kind}"
    path.write_bytes((as_csv if kind == "csv" else as_toml)(tables).encode())
    return download(path)


@routes.post("files/{kind}/{step}")
def look_after(
    owner: Visit,
    kind: Literal["tables", "calendars"],
    step: Literal["remove", "recover"],
    name: Word,
) -> Response:
    if step == "remove":
        own_files.remove(owner.app, kind, name)
        said = Message("Removed {name}.", name=name)
    else:
        said = Message(
            "Wrote it back as {file}.", file=stored_copies.recover(owner.app, kind, name).name
        )
    return owner.done(said, go=owner.at(kind))
