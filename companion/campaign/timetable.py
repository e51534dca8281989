"""When each slot falls in real time, on the live clock."""

from datetime import UTC, date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from companion.rules.slots import Period, Slot
from companion.sky.place import Place
from companion.sky.sun import sun_times
from companion.store.campaigns import Segment

CLOCK_TIMES = (time(6), time(12), time(18))
_HOUR = {Period.START: 0, Period.DAWN: 0, Period.DAILY: 0, Period.MIDDAY: 1, Period.DUSK: 2}


class Timetable(NamedTuple):
    segment: Segment
    place: Place | None
    times: tuple[time, time, time] | None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.segment.zone)

    def date_at(self, instant: datetime) -> date:
        return instant.astimezone(self.zone).date()

    def date_of(self, day: int) -> date:
        return date.fromordinal(day + self.segment.offset)

    def day_on(self, real_date: date) -> int:
        return real_date.toordinal() - self.segment.offset

    def time_of(self, slot: Slot) -> datetime:
        return self.time_on(self.date_of(slot.day), slot.period)

    def time_on(self, real_date: date, period: Period) -> datetime:
        if self.place and not self.times:
            return sun_times(self.place, real_date)[_HOUR[period]]
        hour = (self.times or CLOCK_TIMES)[_HOUR[period]]
        return datetime.combine(real_date, hour, self.zone).astimezone(UTC)
