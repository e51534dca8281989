"""What was understood of a table set: each result with its odds, and a flower as a flower."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from companion import figures
from companion.messages import Message, Text, _, _p
from companion.page import GAP, Drawing, Grid, Line, Page, Title, cells
from companion.real_calendar import day_and_month
from companion.remedy import Remedy
from companion.tables.advice import temperature_span
from companion.tables.condition import CONDITION_NAMES
from companion.tables.dice_model import FLOWER
from companion.tables.dice_text import shift_amount
from companion.tables.summary import ResultSummary, SeasonSummary, TableSummary
from companion.text import capitalised, dotted, listed
from companion.units import Units

_CELL = 15  # characters, so that five of them fit a terminal


def season_title(season: SeasonSummary) -> str:
    title = season.season.capitalize()
    if season.begins:
        begins = day_and_month(date.fromordinal(season.begins))
        title = _("{season}, from {date}", season=title, date=begins)
    if season.covers:
        title = _("{season} (covers {others})", season=title, others=listed(season.covers))
    return title


def summary_page(
    seasons: Sequence[SeasonSummary], name: str = "NAME", units: Units = Units.METRIC
) -> Page:
    """Lays out each season's tables. `name` is the set's, by which it can be corrected."""
    for season in seasons:
        yield GAP
        yield Title(season_title(season))
        yield from season_page(season, name, units)


def season_page(season: SeasonSummary, name: str, units: Units) -> Page:
    tops = [each.title or each.dice for each in season.tables if each.kind != "sub-table"]
    if len(tops) > 1:
        yield Line(_("These are rolled together: {titles}.", titles=listed(tops)))
    for table in season.tables:
        if len(season.tables) > 1:
            yield GAP
        yield Line(dotted(table.title, how_rolled(table)))
        if table.kind == "flower":
            yield _flower(table.results)
        yield _results(table, units)
        if table.steps:
            yield Line(_moves(table.steps), _("Steps"))
        if table.kind != "sub-table":
            yield Line(hot_end(table, name))
    if season.usual:
        yield Line(
            _("The usual temperature comes from the bundled land '{land}'.", land=season.usual)
        )


def how_rolled(table: TableSummary) -> Message:
    if table.kind == "ladder":
        return Message("On the Meta-Weather ladder, with each row's share over the years.")
    if table.kind == "dice":
        return Message("Roll {dice}.", dice=table.dice)
    if table.kind == "sub-table":
        return Message("Roll {dice} when a result leads here.", dice=table.dice)
    if table.wraps:
        said = Message("The marker starts on {start}, moves by {dice}, and wraps round the edge.")
    else:
        said = Message("The marker starts on {start}, moves by {dice}, and stops at the edge.")
    return said.given(start=table.start, dice=table.dice)


def hot_end(table: TableSummary, name: str) -> Message:
    if table.hottest is None:
        return Message(
            "We cannot tell which end is hot, so the real sky does not bend this table. Say which "
            "with {correct}.",
            correct=Remedy.HOT_END,
            name=name,
        )
    return Message(
        "A hot real day leans to {hottest}, and a cold one to {coldest}.",
        hottest=table.hottest,
        coldest=table.coldest,
    )


def percentage(chance: float) -> str:
    return (
        f"<{figures.percentage(0.01, 'g')}"
        if 0 < chance < 0.0001
        else figures.percentage(chance * 100, ".3g")
    )


def _results(table: TableSummary, units: Units) -> Grid:
    results = table.results
    first = {"ladder": _("Row"), "flower": _("Cell"), "walk": _p("place in a list", "Place")}.get(
        table.kind, _("Roll")
    )
    columns = {
        first: [each.totals for each in results],
        _("Odds"): ["" if each.chance is None else percentage(each.chance) for each in results],
        _("Sky"): [str(CONDITION_NAMES[e.condition]) if e.condition else "" for e in results],
        _("Players see"): [dotted(*told(each, units)) for each in results],
    }
    return filled_columns(columns)


def filled_columns(columns: Mapping[str, Sequence[Text]]) -> Grid:
    """Lays out the columns that have something in them."""
    filled = {heading: texts for heading, texts in columns.items() if any(texts)}
    return Grid(list(filled), list(zip(*filled.values(), strict=True)))


def told(result: ResultSummary, units: Units) -> Iterator[Text]:
    """Says what players get from a result, and what else it does."""
    if result.same:
        yield _("(the last weather again)")
    elif result.twice:
        yield _("(two more throws, combined)")
    else:
        yield result.name
    if result.then is not None:
        yield _("(then a throw on {title})", title=result.then)
    if result.weird:
        yield _("(weird)")
    if result.temperature:
        yield temperature_span(result.temperature, units)
    if shift := result.shift:
        moved = Message("({amount} colder)") if shift.celsius < 0 else Message("({amount} warmer)")
        yield moved.given(amount=shift_amount(shift))
    yield from map(capitalised, result.seen)
    if result.steps:
        yield _("(from here: {steps})", steps=_moves(result.steps))


def _moves(steps: Mapping[str, str]) -> str:
    return ", ".join(f"{totals} → {move}" for totals, move in steps.items())


def _flower(results: Sequence[ResultSummary]) -> Drawing:
    """Draws the cells in five columns, each half a cell lower or higher than the next."""
    rows = [[" " * _CELL] * 5 for _row in range(9)]
    for (across, down), result in zip(FLOWER, results, strict=True):
        label = f"{result.totals} {result.name}"
        while cells(label) >= _CELL:
            label = f"{label[:-2]}…"
        spare = _CELL - cells(label)
        rows[2 * down + across + 4][across + 2] = " " * (spare // 2) + label + " " * -(-spare // 2)
    return Drawing(["".join(row) for row in rows])
