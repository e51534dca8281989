"""A GM's correction to what was understood of her tables, applied to the set."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from companion.errors import CompanionError, within
from companion.home import bundled, file_name
from companion.rules import ROWS, Marker
from companion.tables.dice_checks import check_dice
from companion.tables.dice_model import DiceResult, DiceTable
from companion.tables.dice_text import COLD_TO_HOT, HOT_TO_COLD, NO_ORDER, dice_typed, ordered
from companion.tables.entry import ALL_LINES, Entry, Note, lines_by_kind
from companion.tables.gm_notes import given_to_players, gm_columns, in_order
from companion.tables.model import Table, TableSet
from companion.tables.reading.choices import Keepable, TableCorrection
from companion.tables.reading.draft import season_name
from companion.tables.reading.fields import quoted
from companion.tables.reading.joins import joined
from companion.tables.reading.model_land import with_usual
from companion.tables.reading.rolls import spans_in
from companion.text import fold, one_of, some_of

_ORDERS = {"first": HOT_TO_COLD, "last": COLD_TO_HOT, "neither": NO_ORDER}
_KEPT_FIELDS: dict[Keepable, tuple[str, ...]] = {"effects": ("effects",), "text": ALL_LINES}


def corrected(tables: TableSet, correction: TableCorrection) -> TableSet:
    for column in correction.give:
        tables = given_to_players(tables, column)
    meant = seasons_meant(tables, correction.season)
    _check_names(meant, correction)
    seasons = [_season(each, correction) if each in meant else each for each in tables.tables]
    if correction.seasons:
        if len(meant) > 1:
            raise CompanionError(
                "Say which season's table you mean: {known}.",
                known=one_of(each.season for each in meant),
            )
        seasons = _serving(seasons, meant[0].season, correction.seasons)
    usual = _land(correction.usual) if correction.usual else tables.usual
    return replace(with_usual(tables, usual), tables=joined(seasons, tables.drifts))


def still_kept(old: TableSet, new: TableSet) -> TableCorrection | None:
    """Gives the correction that keeps from players what the set that is replaced kept from them."""
    ours, theirs = ({column.lower() for column in gm_columns(each)} for each in (old, new))
    keep = tuple(
        kind
        for kind, fields in _KEPT_FIELDS.items()
        if ours.intersection(fields) and theirs.isdisjoint(fields)
    )
    correction = TableCorrection(keep=keep)
    return correction if keep and corrected(new, correction) != new else None


def seasons_meant(tables: TableSet, season: str) -> list[Table]:
    """Finds the table that serves a season. With no season, it gives them all."""
    meant = [each for each in tables.tables if fold(season) in ("", each.season, *each.covers)]
    if not meant:
        raise CompanionError(
            "{tables} has no season '{season}'; choose {known}.",
            tables=tables.name,
            season=season,
            known=one_of(each.season for each in tables.tables),
        )
    return meant


def _tables_meant(season: Table, words: str) -> list[DiceTable]:
    """Finds tables by their place in the season, by a whole title, or else by words of one."""
    if words.isdecimal():
        return [each for place, each in enumerate(season.dice, 1) if str(place) == words]
    exact = [each for each in season.dice if words and fold(words) == fold(each.title)]
    return exact or [each for each in season.dice if fold(words) in fold(each.title)]


def _check_names(seasons: list[Table], correction: TableCorrection) -> None:
    """Refuses a correction that would find nothing to change."""
    every = [table for season in seasons for table in season.dice]
    names = [*(name for name, _ in correction.rolls), *correction.weird, *correction.mundane]
    if not every and (names or correction.dice or correction.usual or correction.hot == "neither"):
        raise CompanionError(
            "That is for tables with dice of their own, and these are on the ladder."
        )
    meant = [table for season in seasons for table in _tables_meant(season, correction.table)]
    if correction.table and not meant:
        raise CompanionError(
            "No table has {words} in its title; the titles are {titles}.",
            words=quoted(correction.table),
            titles=some_of(dict.fromkeys(quoted(table.title) for table in every)),
        )
    known = {fold(_called(result)): result for table in meant for result in table.results}
    for name in names:
        if not name.strip() or fold(name) not in known:
            raise CompanionError(
                "No result is called {name}; there are {names}.",
                name=quoted(name),
                names=some_of(quoted(_called(each)) for each in known.values()),
            )


def _called(result: DiceResult) -> str:
    """Gives a result's name, or its first total if it only leads on or repeats."""
    return result.entry.name or str(result.first)


def _season(season: Table, correction: TableCorrection) -> Table:
    if not season.dice:
        return _ladder(season, correction)
    meant = _tables_meant(season, correction.table)
    with within(season.season):
        dice = tuple(
            _dice_table(table, correction) if table in meant else table for table in season.dice
        )
        check_dice(dice)
    return replace(season, dice=dice)


def _ladder(ladder: Table, correction: TableCorrection) -> Table:
    if "text" in correction.keep:  # shared lines go into the notes of each row that shares them
        rows = tuple(_with_shared_lines(ladder, Marker(row)) for row in ROWS)
        ladder = replace(ladder, mundane=rows, shared=())
    ladder = ladder.with_entries(lambda entry: _kept_back(entry, correction.keep))
    return _upside_down(ladder) if correction.hot == "first" else ladder


def _with_shared_lines(ladder: Table, marker: Marker) -> Entry:
    entry = ladder.entry(marker)
    for shared in ladder.shared_with(marker):
        for kind, lines in lines_by_kind(shared).items():
            entry = replace(entry, **{kind: (*getattr(entry, kind), *lines)})
    return entry


def _kept_back(entry: Entry, kinds: Sequence[Keepable]) -> Entry:
    for kind in kinds:
        for field in _KEPT_FIELDS[kind]:
            notes = (Note(line, field.capitalize()) for line in getattr(entry, field))
            entry = replace(entry, notes=in_order([*entry.notes, *notes]), **{field: ()})
    return entry


def _upside_down(ladder: Table) -> Table:
    ends = ROWS[0] + ROWS[-1]
    return replace(
        ladder,
        mundane=ladder.mundane[::-1],
        weird=ladder.weird[::-1],
        natural=ladder.natural[::-1],
        shared=tuple(replace(s, first=ends - s.last, last=ends - s.first) for s in ladder.shared),
    )


def _dice_table(table: DiceTable, correction: TableCorrection) -> DiceTable:
    if correction.dice:
        table = replace(table, formula=dice_typed(correction.dice))
    for name, typed in correction.rolls:
        table = replace(table, results=tuple(_with_totals(table, name, typed)))
    marks = {fold(name): True for name in correction.weird}
    marks |= {fold(name): False for name in correction.mundane}
    if correction.hot:
        table = ordered(table, _ORDERS[correction.hot])
    results = (
        replace(
            result,
            entry=_kept_back(result.entry, correction.keep),
            weird=marks.get(fold(_called(result)), result.weird),
        )
        for result in table.results
    )
    return replace(table, results=tuple(results))


def _with_totals(table: DiceTable, name: str, typed: str) -> Iterator[DiceResult]:
    """Gives some totals to a result. The others keep what they have left."""
    taker = next((each for each in table.results if fold(_called(each)) == fold(name)), None)
    if taker is None:
        yield from table.results
        return
    if table.walk:
        raise CompanionError("A walk's results have no totals; change its steps in the editor.")
    ways = table.formula.ways
    taken = [total for span in spans_in(typed) for total in ways if total in span]
    if not taken:
        raise CompanionError(
            "{dice} cannot show {totals}; give totals from {first} to {last}.",
            dice=table.formula,
            totals=quoted(typed),
            first=min(ways),
            last=max(ways),
        )
    owners = {n: each for each in table.results for n in range(each.first, each.last + 1)}
    owners |= dict.fromkeys(taken, taker)
    for owner, run in groupby(sorted(owners.keys() & ways), key=owners.__getitem__):
        totals = list(run)
        yield replace(owner, first=totals[0], last=totals[-1])


def _serving(seasons: list[Table], old: str, typed: Sequence[str]) -> list[Table]:
    """Names one season's table anew. Another that had its new name takes the old one."""
    new, *covers = dict.fromkeys(map(season_name, typed))
    if taken := [each.season for each in seasons if each.season in covers and each.season != old]:
        raise CompanionError("{season} has a table of its own; leave it out.", season=taken[0])
    if old in covers and any(each.season == new for each in seasons):
        raise CompanionError("{season} has a table of its own; leave it out.", season=new)
    return [
        replace(each, season=new, covers=tuple(covers))
        if each.season == old
        else replace(
            each,
            season=old if each.season == new else each.season,
            covers=tuple(name for name in each.covers if name not in (new, *covers)),
        )
        for each in seasons
    ]


def _land(name: str) -> str:
    lands = sorted(path.stem for path in (bundled("config") / "tables").glob("*.toml"))
    if file_name(name) not in lands:
        raise CompanionError(
            "{name} is not a bundled land; choose {lands}.", name=quoted(name), lands=one_of(lands)
        )
    return file_name(name)
