"""Walks a region's marker through turns. Previews and the record both come from here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from companion.campaign.engine.describe import Describer
from companion.campaign.engine.dice import RegionDice
from companion.campaign.engine.game import Game
from companion.campaign.engine.inputs import InputSource
from companion.campaign.engine.own_throw import dice_at, own_throw, refuse_impossible, shift_of
from companion.campaign.engine.pinned import Pinned, PinReader
from companion.campaign.engine.season_change import marker_on, rolls_daily
from companion.model import Check, Inputs, Region, Turn
from companion.model.edits import OwnWeather, Pin
from companion.rules import ROWS, Marker, Period, Slot, Why, roll
from companion.rules.check import Outcome
from companion.rules.dice import stream
from companion.rules.odds import outcome_at, outcomes
from companion.store import edits, outbox
from companion.tables.model import Table
from companion.tables.stepping import OwnDice
from companion.tables.weather import Weather

_EARLIER = (Period.MIDDAY, Period.DAWN)

_LATER = (Period.MIDDAY, Period.DUSK)


class Walk:
    """Some turns, with the real weather, pins and spent boosts that bear on them."""

    def __init__(self, game: Game, turns: Sequence[Turn], *, gm: bool = True) -> None:
        """Loads what bears on the turns. Without `gm`, it knows nothing that players may not."""
        self.game, self.turns = game, turns
        dates = {turn.real_date for turn in turns} or {game.clock.real_today}
        first = turns[0].slot if turns else game.clock.cursor
        self.source = InputSource(game, min(dates), max(dates), gm=gm)
        self._occasions = self.source.occasions(turns)
        self.spent = {key for key, slot in game.record.boosts(min(dates)).items() if slot < first}
        self._reader = PinReader(game)
        self._pins: dict[int, dict[Slot, Pin]] = defaultdict(dict)  # by region
        for pin in reversed(edits.pins_of(game.db, game.id, first.day) if gm else []):
            # In downtime, the day's earliest pin takes its only check.
            for period in (pin.slot.period, Period.DAILY):
                self._pins[pin.region][Slot(pin.slot.day, period)] = pin

    def pin(self, region: Region, slot: Slot) -> Pinned | None:
        pin = self._pins[region.number].get(slot)
        return self._reader.read(region, pin) if pin else None

    def holds(self, region: Region, slot: Slot) -> bool:
        """Says whether a check only keeps the weather of its day's one roll."""
        table = self.game.seasons.on(region, slot.day).table
        return slot.period in _LATER and rolls_daily(self.game.campaign.options.rolls, table)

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
        describer, pins = Describer(game, region, last), self._pins[region.number]
        spent = {day for number, day in self.spent if number == region.number}
        season_ends = -1  # the last day that is known to keep the last check's table
        dice = RegionDice(game, region, slots, thrown or {}, attempt)
        for occasion in self._occasions:
            inputs = self.source.inputs(region, occasion[0])
            for turn in occasion:
                slot, marker = turn.slot, last.marker
                if slot.day > season_ends:
                    season = game.seasons.on(region, slot.day)
                    table, season_ends = season.table, season.last
                    marker, stepping = marker_on(game, table, region, last), table.stepping
                    daily = rolls_daily(game.campaign.options.rolls, table)
                    # The GM's own die or her reroll is a roll, at any hour.
                    may_hold = daily and not (attempt or dice.by_hand)
                if slot in pins:
                    pinned = self._reader.read(region, pins[slot])
                    outcome = self._placed(region, table, slot, pinned.marker, Why.PIN)
                    last = _as_pinned(describer, turn, outcome, attempt, inputs, pinned)
                elif may_hold and slot.period in _LATER and last.weather.tables == region.tables:
                    last = self._held(region, describer, turn, inputs, last, marker)
                else:
                    boost = inputs.weird_day and turn.real_date not in spent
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
                        spent.add(turn.real_date)
                    last = describer.check(turn, outcome, attempt, inputs)
                yield last

    def _held(
        self,
        region: Region,
        describer: Describer,
        turn: Turn,
        inputs: Inputs,
        last: Check,
        marker: Marker,
    ) -> Check:
        """Keeps the last weather. If that was pinned, it may be on no table, and stays itself."""
        if marker is not last.marker:  # its table may have been edited since
            marker = self.game.seasons.on(region, turn.slot.day).table.stepping.whole(marker)
        outcome = Outcome(marker, Why.HELD, (), last.weather.warmer)
        for period in _EARLIER if self._pins[region.number] else ():
            pinned = self.pin(region, Slot(turn.slot.day, period))
            if pinned and pinned.name == last.weather.name:
                return _as_pinned(describer, turn, outcome, 0, inputs, pinned)
        return describer.check(turn, outcome, 0, inputs)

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
        """Gives a region's first weather: one that the GM names, or a roll."""
        day, seed = turn.slot.day, self.game.campaign.seed
        table = self.game.seasons.on(region, day).table
        stepping = table.stepping
        if marker:
            marker = stepping.whole(marker)
        elif isinstance(stepping, OwnDice):
            dice = stream(f"{seed}\x1f{region.dice}\x1f{day}\x1fstart\x1f{attempt}")
            marker = stepping.at[tuple(chain.opening(dice) for chain in stepping.chains)]
        else:
            marker = Marker(ROWS[roll(len(ROWS), seed, region.dice, day, "start", attempt) - 1])
        outcome = self._placed(region, table, turn.slot, marker, Why.START)
        return Describer(self.game, region, None).check(turn, outcome, attempt, Inputs())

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
        outbox.add(game.db, game.id, self.turns[0].slot)
        shown = (turn.slot for turn in reversed(self.turns) if not turn.ahead)
        game.moved_to(self.turns[-1].slot, seen=next(shown, None))
        return self.source.freeze_readings()


def _as_pinned(
    describer: Describer, turn: Turn, outcome: Outcome, attempt: int, inputs: Inputs, pinned: Pinned
) -> Check:
    check = describer.check(turn, outcome, attempt, inputs, pinned.entry, silent=bool(pinned.own))
    if pinned.own:
        check = describer.last = with_own_weather(check, pinned.own)
    return check


def with_own_weather(check: Check, own: OwnWeather) -> Check:
    """Gives a check the GM's own weather, and keeps only the table's row and its temperature."""
    weather = Weather(check.weather.tables, check.weather.season, own.name)
    return replace(check, weather=weather, lines=(own.text,) if own.text else ())
