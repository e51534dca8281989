"""One check, told from the real figures to the die."""

from collections.abc import Iterator

from msgspec.structs import asdict

from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.explain import Explanation
from companion.figures import commas
from companion.messages import Message, _, _n
from companion.model import Override
from companion.page import GAP, Line, Page, Title, signed
from companion.phrases import TIME_OF_DAY
from companion.real_calendar import with_weekday
from companion.rules import Match, Why
from companion.text import capitalised, dotted
from companion.units import Units
from companion.views import edits, inputs, own_throws, sky, weather
from companion.views.sky import SkyDay

_REROLLS = {
    Why.SUDDEN_JUMP: Message("The reroll shows {reroll}, so the marker jumps to that row."),
    Why.SUDDEN_WEIRD: Message("The reroll shows {reroll}, which turns this row weird."),
    Why.SUDDEN_STEADY: Message(
        "The reroll shows {reroll}, which by your house rule changes nothing."
    ),
}


class ExplainedCheck(GmCheck, frozen=True):
    before: GmCheck | None
    sky: SkyDay | None
    override: Override | None
    attempt: int
    steps: list[str]


def explain_data(told: Explanation, units: Units) -> ExplainedCheck:
    return ExplainedCheck(
        **asdict(told.check),
        before=told.before,
        sky=sky.sky_day(told.reading, units) if told.reading else None,
        override=told.inputs.override,
        attempt=told.attempt,
        steps=list(steps(told)),
    )


def explain_page(told: Explanation, units: Units) -> Page:
    check, used = told.check, told.inputs
    yield Title(dotted(check.region, check.date, TIME_OF_DAY[check.period], check.season))
    yield GAP
    if told.before:
        time = f", {told.at:%H:%M %Z}" if told.at.date() == check.real_date else ""
        yield Line(f"{with_weekday(check.real_date)}{time}", _("Real date"))
        if told.reading and used.place:
            yield from sky.reading_lines(told.reading, used.place, units)
        if used.lack:
            yield Line(inputs.LACKS[used.lack], _("Outside"))
        if override := used.override:
            note = f" ({override.note})" if override.note else ""
            yield Line(f"{capitalised(edits.sets(override))}{note}", _("Override"))
        yield Line(inputs.nudge(used), _("In play"))
        yield Line(_place(told.before, told), _("Before"))
    for number, sentence in enumerate(steps(told)):
        yield Line(sentence, "" if number else _("The check"))
    yield Line(_place(check, told), _("Result"), "bold")
    if told.reading:
        yield from sky.credit([told.reading])


def _place(check: GmCheck, told: Explanation) -> str:
    name = weather.name(check)
    return name if told.own_dice else _("Row {row}, {name}", row=check.row, name=name)


def steps(told: Explanation) -> Iterator[str]:
    check, before = told.check, told.before
    if before is None:
        yield _("This is the region's starting weather, named by the GM or rolled.")
        return
    if check.why is Why.PIN:
        yield _("The GM pinned this weather, so no die was rolled.")
        yield from map(str, told.passed_over)
        return
    if check.why is Why.HELD:
        yield _("The weather is rolled once a day, so it holds.")
        return
    if told.landed_on == before.row:
        yield _(
            "A new table begins: the marker keeps row {row}, with its ordinary weather.",
            row=before.row,
        )
    elif told.landed_on:
        yield _(
            "A new table begins: the marker moves to row {landed_on}, the nearest in "
            "temperature, with its ordinary weather.",
            landed_on=told.landed_on,
        )
    if check.weird_day and told.boost_spent_earlier:
        yield _("This real date's boost was spent earlier, so the check is a normal one.")
    elif check.weird_day and before.weird and not (told.landed_on or told.own_dice):
        yield _("The weather was weird already, so the check is a normal one.")
    if told.attempt:
        yield _n(
            "The GM rolled again ({count} time).",
            "The GM rolled again ({count} times).",
            told.attempt,
        )
    if not told.own_dice:
        yield _the_dice(told, told.landed_on or before.row)
    elif told.throws:
        for throw in told.throws:
            yield from own_throws.told(throw)
    else:
        totals = commas(map(str, check.rolls))
        yield _("The dice showed {totals}, on the tables as they were then.", totals=totals)


def _the_dice(told: Explanation, row: int) -> str:
    """Tells the throw in two clauses: what the die shows, and what comes of that."""
    check = told.check
    die, reroll = check.rolls[0], check.rolls[-1]
    total = die + check.modifier
    shows = added = _("The d12 shows {die}", die=die)
    if check.modifier:
        added = _(
            "The d12 shows {die}, and {modifier} makes {total}",
            die=die,
            modifier=signed(check.modifier),
            total=total,
        )
    matches = added if told.inputs.rules.match is Match.MODIFIED else shows
    rows, up = abs(check.row - row), total >= 7
    match check.why:
        case Why.BOOST:
            return _(
                "{throw}. With the weird-day boost live, that turns this row weird, and the boost "
                "is spent.",
                throw=shows,
            )
        case Why.STEADY:
            return _("{throw}: 1, 2, 11 and 12 change nothing, whatever the modifier.", throw=shows)
        case Why.STEP if up:
            return _n(
                "{throw}: 7 or more moves one row up.",
                "{throw}: 7 or more moves two rows up.",
                rows,
                throw=added,
            )
        case Why.STEP:
            return _n(
                "{throw}: 6 or less moves one row down.",
                "{throw}: 6 or less moves two rows down.",
                rows,
                throw=added,
            )
        case Why.TABLE_END if up:
            return _(
                "{throw}: 7 or more moves the marker up, but the table ends here.", throw=added
            )
        case Why.TABLE_END:
            return _(
                "{throw}: 6 or less moves the marker down, but the table ends here.", throw=added
            )
    sudden = _("{throw}, the current row: a sudden change.", throw=matches)
    return f"{sudden} {_REROLLS[check.why].given(reroll=reroll)}"
