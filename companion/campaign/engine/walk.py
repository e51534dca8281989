"""Walks a region's marker through turns. Previews and the record both come from here."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from companion.calendars.seasons import Season
from companion.campaign.engine.describe import Describer
from companion.campaign.engine.dice import RegionDice
from companion.campaign.engine.game import Game
from companion.campaign.engine.inputs import InputSource
from companion.campaign.engine.land_words import words_for
from companion.campaign.engine.own_throw import dice_at, own_throw, refuse_impossible, shift_of
from companion.campaign.engine.pin_slots import follows_a_hold, passed_over, pins_by_slot
from companion.campaign.engine.pinned import Pinned, PinReader
from companion.campaign.engine.season_change import marker_on, rolls_daily
from companion.messages import Message
from companion.model import Check, Inputs, Pin, Region, Turn
from companion.rules import ROWS, Marker, Period, Slot, Why, roll
from companion.rules.check import Outcome
from companion.rules.dice import stream
from companion.rules.odds import outcome_at, outcomes
from companion.store import outbox
from companion.tables.model import Table
from companion.tables.stepping import OwnDice

_EARLIER = (Period.MIDDAY, Period.DAWN)

_LATER = (Period.MIDDAY, Period.DUSK)


class Walk:
    """Some turns, with the real weather, pins and spent boosts that bear on them."""

    def __init__(
        self, game: Game, turns: Sequence[Turn], *, gm: bool = True, weather_pins: bool = True
    ) -> None:
        """Loads what bears on the turns. Without `gm`, it knows nothing that players may not."""
        self.game, self.turns, self._gm = game, turns, gm
        dates = {turn.real_date for turn in turns} or {game.clock.real_today}
        first = turns[0].slot if turns else game.clock.cursor
        self.source = InputSource(game, min(dates), max(dates), gm=gm)
        self._occasions = self.source.occasions(turns)
        self.spent = {  # by region, and by both of the things that `Inputs.boost_of` can give
            (region, when)
            for (region, real_date), slot in game.record.boosts(min(dates)).items()
            if slot < first
            for when in (real_date, slot.day)
        }
        self._reader = PinReader(game)
        pins = game.pins if gm and weather_pins and turns else []
        days = range(first.day, turns[-1].slot.day + 1 if turns else 0)
        self._pins = {
            number: pins_by_slot(pins, number, days) for number in {pin.region for pin in pins}
        }

    def pin(self, region: Region, slot: Slot) -> Pinned | None:
        pin = self._pins.get(region.number, {}).get(slot)
        return self._reader.read(region, pin, slot.day) if pin else None

    def season(self, region: Region, day: int) -> Season:
        """Gives the season whose table is rolled, as far as this walk may know."""
        if self._gm:
            return self.game.seasons.in_play(region, day)[0]
        return self.game.seasons.foreseen(region, day, self.game.clock.visible)

    def holds(self, region: Region, slot: Slot) -> bool:
        """Says whether a check only keeps the weather of its day's one roll."""
        table = self.season(region, slot.day).table
        if slot.period not in _LATER or not rolls_daily(self.game.campaign.options.rolls, table):
            return False
        pins = self._pins.get(region.number)
        return not (pins and follows_a_hold(pins, slot, self.game.record.weather_in(region)))

    def checks(
        self,
        region: Region,
        last: Check | None = None,
        *,
        thrown: Mapping[int, Sequence[int]] | None = None,
        attempt: int = 0,
    ) -> Iterator[Check]:
        """Yields the region's check at each turn, going on from `last` or from its latest."""
        game, slots = self.game, [turn.slot for turn in self.turns]
        last = last or game.record.weather_in(region)
        describer, pins = Describer(game, region, last), self._pins.get(region.number, {})
        spent = {day for number, day in self.spent if number == region.number}
        season_ends = -1  # the last day that is known to keep the last check's table
        dice = RegionDice(game, region, slots, thrown or {}, attempt)
        for occasion in self._occasions:
            inputs = self.source.inputs(region, occasion[0])
            boosts = inputs.boost_of(occasion[0].real_date, occasion[0].slot.day)
            for turn in occasion:
                slot, marker = turn.slot, last.marker
                if slot.day > season_ends:
                    season, season_ends = game.seasons.in_play(region, slot.day)
                    table = season.table
                    marker, stepping = marker_on(game, table, region, last), table.stepping
                    daily = rolls_daily(game.campaign.options.rolls, table)
                    # The GM's own die or her reroll is a roll, at any hour.
                    may_hold = daily and not (attempt or dice.by_hand)
                if slot in pins:
                    pinned = self._reader.read(region, pins[slot], slot.day)
                    outcome = self._placed(region, table, slot, pinned.marker, Why.PIN)
                    last = describer.check(turn, outcome, attempt, inputs, pinned)
                elif (
                    may_hold
                    and slot.period in _LATER
                    and is_from(last, region, table)
                    and not (pins and follows_a_hold(pins, slot, last))
                ):
                    if marker is not last.marker:  # its table may have been edited since
                        marker = stepping.whole(marker)
                    outcome = Outcome(marker, Why.HELD, (), last.weather.warmer)
                    kept = self._pinned_earlier(region, slot.day, last) if pins else None
                    last = describer.check(turn, outcome, 0, inputs, kept)
                else:
                    boost = inputs.weird_day and boosts not in spent
                    if isinstance(stepping, OwnDice):
                        totals = dice.by_hand or dice.neighbours_totals(slot)
                        its_dice = dice_at(stepping, dice, slot, daily)
                        outcome, throws = own_throw(
                            stepping, marker, inputs.modifier, boost, its_dice, totals
                        )
                        refuse_impossible(dice.by_hand, throws)
                    else:
                        ways = outcomes(marker, inputs.modifier, boost, inputs.rules)
                        outcome = outcome_at(slot, dice.d12, ways)
                    if boost and outcome.why is Why.BOOST:
                        spent.add(boosts)
                    last = describer.check(turn, outcome, attempt, inputs)
                yield last

    def _pinned_earlier(self, region: Region, day: int, last: Check) -> Pinned | None:
        """Finds the day's pin that gave the last weather, which may be on no table."""
        earlier = filter(None, (self.pin(region, Slot(day, period)) for period in _EARLIER))
        return next((each for each in earlier if each.entry.name == last.weather.name), None)

    def _placed(
        self, region: Region, table: Table, slot: Slot, marker: Marker, why: Why
    ) -> Outcome:
        """Puts the marker somewhere without a roll. Any dice within that weather are thrown."""
        stepping = table.stepping
        if not isinstance(stepping, OwnDice):
            return Outcome(marker, why)
        dice = dice_at(stepping, RegionDice(self.game, region, [], {}, 0), slot, daily=True)
        return Outcome(marker, why, (), shift_of(stepping, marker, dice))

    def start(self, region: Region, turn: Turn, marker: Marker | None, attempt: int = 0) -> Check:
        """Gives a region's first weather: one that the GM names or pins, or a roll."""
        day, seed = turn.slot.day, self.game.campaign.seed
        table = self.season(region, day).table
        stepping, pinned = table.stepping, self.pin(region, turn.slot)
        if pinned:
            marker = pinned.marker
        elif marker:
            marker = stepping.whole(marker)
        elif isinstance(stepping, OwnDice):
            dice = stream(f"{seed}\x1f{region.dice}\x1f{day}\x1fstart\x1f{attempt}")
            marker = stepping.at(tuple(chain.opening(dice) for chain in stepping.chains))
        else:
            marker = Marker(ROWS[roll(len(ROWS), seed, region.dice, day, "start", attempt) - 1])
        outcome = self._placed(region, table, turn.slot, marker, Why.START)
        return Describer(self.game, region, None).check(turn, outcome, attempt, Inputs(), pinned)

    def pinned_afresh(self, region: Region, old: Check, pin: Pin) -> Check:
        """Gives what a recorded check would have been under a pin."""
        before, pinned = self.game.record.before(old), self._reader.read(region, pin, old.day)
        table, why = self.season(region, old.day).table, Why.PIN if before else Why.START
        outcome = self._placed(region, table, old.slot, pinned.marker, why)
        describer = Describer(self.game, region, before)
        return describer.check(old.turn, outcome, old.attempt, old.inputs, pinned)

    def tell_of_pins_passed_over(self) -> None:
        """Tells the GM of each pin for which a day of downtime has no check."""
        for number, pins in self._pins.items():
            region = self.game.regions.numbered(number)
            days = (
                t.slot.day for t in self.turns if t.slot.period is Period.DAILY and t.slot in pins
            )
            for day in days:
                for pin in passed_over(pins, day):
                    self.game.app.notice(pin_passed_over(self.game, region, pin, day))

    def record(
        self, thrown: Mapping[int, Sequence[int]] | None = None
    ) -> tuple[tuple[str, date], ...]:
        """Stores every region's checks. Returns the readings that this froze."""
        game = self.game
        if not self.turns:
            return ()
        walks = [
            self.checks(each, game.record.weather_in(each), thrown=thrown) for each in game.regions
        ]
        game.record.add(check for turn in zip(*walks, strict=True) for check in turn)
        self.tell_of_pins_passed_over()
        outbox.add(game.db, game.id, self.turns[0].slot)
        shown = (turn.slot for turn in reversed(self.turns) if not turn.ahead)
        game.moved_to(self.turns[-1].slot, seen=next(shown, None))
        return self.source.freeze_readings()


def pin_passed_over(game: Game, region: Region, pin: Pin, day: int) -> Message:
    return Message(
        "{date} is a day of downtime with one check, which passes over your pin of {weather} in "
        "{region}.",
        date=game.dates.label(day),
        weather=words_for(game).name(region.tables, PinReader(game).read(region, pin, day).entry),
        region=region.name,
    )


def is_from(check: Check, region: Region, table: Table) -> bool:
    """Says whether a check was made on this table. A season's pin may end in mid-day."""
    return check.weather.tables == region.tables and check.weather.season == table.season
