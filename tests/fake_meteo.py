"""A small Open-Meteo with generated weather: `meteo = user.network = FakeMeteo(user)`.

`days[date]` holds values to serve instead, by the service's names or ours (high, low,
precipitation, snow, gusts, cloud, humidity, code, dust). `fault` is None or one of FAULTS, for the
APIs in `faulty`. `requests` lists what was asked.
"""

import math
import random
from collections import Counter
from datetime import UTC, date, timedelta
from email.utils import format_datetime
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import httpx
import msgspec

from companion.sky.climate.days import dates
from companion.sky.place import place_at

NAMES = {
    "temperature_2m_max": "high",
    "temperature_2m_min": "low",
    "precipitation_sum": "precipitation",
    "snowfall_sum": "snow",
    "wind_gusts_10m_max": "gusts",
    "cloud_cover_mean": "cloud",
    "relative_humidity_2m_mean": "humidity",
    "weather_code": "code",
    "dust": "dust",
}
TOWN_FIELDS = "name", "admin1", "country", "country_code", "latitude", "longitude", "timezone"
TOWNS = [
    ("Vancouver", "British Columbia", "Canada", "CA", 49.24966, -123.11934, "America/Vancouver"),
    ("Vancouver", "Washington", "United States", "US", 45.63873, -122.66149, "America/Los_Angeles"),
    ("Sydney", "New South Wales", "Australia", "AU", -33.86785, 151.20732, "Australia/Sydney"),
    ("Reykjavik", "Capital Region", "Iceland", "IS", 64.13548, -21.89541, "Atlantic/Reykjavik"),
    ("Tromsø", "Troms", "Norway", "NO", 69.6489, 18.95508, "Europe/Oslo"),
    ("New York", "New York", "United States", "US", 40.71427, -74.00597, "America/New_York"),
]
VANCOUVER, _, SYDNEY, REYKJAVIK, TROMSO, NEW_YORK = (
    place_at(*town[4:], ", ".join(dict.fromkeys(town[:3]))) for town in TOWNS
)


def refusal(status, reason):
    return httpx.Response(status, json={"error": True, "reason": reason})


_REPLIES = {
    "429": lambda: refusal(429, "Minutely API request limit exceeded."),
    "429-hourly": lambda: refusal(429, "Hourly API request limit exceeded."),
    "429-daily": lambda: refusal(429, "Daily API request limit exceeded."),
    "429-concurrent": lambda: refusal(429, "Too many concurrent requests"),
    "400-key": lambda: refusal(400, "The supplied API key is invalid."),
    "403-plan": lambda: refusal(403, "This needs the Professional or Enterprise plan."),
    "500": lambda: refusal(500, "Something went wrong."),
    "502-html": lambda: httpx.Response(502, html="<h1>Bad Gateway</h1>"),
    "200-text": lambda: httpx.Response(200, text="Unexpected error while streaming data"),
    "200-truncated": lambda: httpx.Response(200, text='{"latitude":1.0,"daily":{"time":["20'),
    "200-nan": lambda: httpx.Response(200, text='{"latitude":nan,"longitude":nan}'),
}
_ERRORS = {"down": httpx.ConnectError, "hang": httpx.ReadTimeout, "reset": httpx.ReadError}
FAULTS = (*_REPLIES, *_ERRORS, "nulls")


class Climate(NamedTuple):
    mean: float = 11.0
    seasons: float = 8.0  # half the swing of the year; negative in the south
    noise: float = 2.5
    wet: float = 0.4  # the share of wet days
    monsoon: float = 0.0  # how much of that share comes and goes with the summer
    gusts: float = 32.0
    warming: float = 0.03  # degrees a year


@cache
def generated_year(climate, year):
    dice, anomaly, days = random.Random(f"{climate}{year}"), 0.0, {}
    for day in dates(date(year, 1, 1), date(year, 12, 31)):
        summer = -math.cos((day.timetuple().tm_yday - 20) / 365.25 * math.tau)
        anomaly = 0.6 * anomaly + 0.8 * dice.gauss(0, climate.noise)
        mean = climate.mean + climate.seasons * summer + climate.warming * (year - 2020) + anomaly
        wet = dice.random() < climate.wet * (1 + climate.monsoon * summer)
        rain = round(dice.expovariate(1 / 7), 1) if wet else 0.0
        days[day] = {
            "high": round(mean + 4 + dice.gauss(0, climate.noise / 4), 1),
            "low": round(mean - 4 + dice.gauss(0, climate.noise / 4), 1),
            "precipitation": rain,
            "snow": round(rain * 0.7, 1) if mean < 0 else 0.0,
            "gusts": round(climate.gusts * dice.lognormvariate(0, 0.3), 1),
            "cloud": min(max(round(dice.gauss(40 + 40 * wet, 25)), 0), 100),
            "humidity": min(round(dice.gauss(65 + 15 * wet, 9)), 100),
            "code": 61 if wet else 1,
            "dust": 0.0,
        }
    return days


class Asked(NamedTuple):
    api: str
    query: dict
    weight: float


class FakeMeteo:
    def __init__(self, user):
        self.user = user
        self.days = {}
        self.fault = None
        self.faulty = {"forecast", "archive", "air-quality", "search"}
        self.requests = []
        self.climate = None  # by default, one that suits the latitude
        self.records_from = date.min
        self.warm_bias, self.gust_factor = 0.0, 1.0  # of the forecast against the archive
        self.limits = False  # whether to keep to 600 a minute
        self.clock_error = timedelta()  # how far the user's clock is ahead of the service's
        self._spent = Counter()

    @property
    def time(self):
        return self.user.time - self.clock_error

    def __call__(self, request):
        reply = self._reply(request)
        reply.headers["Date"] = format_datetime(self.time.astimezone(UTC), usegmt=True)
        return reply

    def _reply(self, request):
        api, query = request.url.path.removeprefix("/v1/"), dict(request.url.params)
        span = [] if api == "search" else self._span(query)
        variables = sum(
            len(query[part].split(",")) for part in ("daily", "hourly") if part in query
        )
        self.requests.append(Asked(api, query, max(1, variables / 10 * max(1, len(span) / 14))))
        fault, minute = api in self.faulty and self.fault, self.user.time.timestamp() // 60
        if self.limits and self._spent[minute] >= 600:
            fault = "429"
        if fault in _ERRORS:
            raise _ERRORS[fault](f"{fault} at {request.url}")
        if fault in _REPLIES:
            return _REPLIES[fault]()
        if api == "search":
            return self._search(query["name"])
        self._spent[minute] += self.requests[-1].weight
        days = [{} if fault == "nulls" else self._day(api, query, day) for day in span]
        return self._weather(query, span, days)

    def _local(self, query):
        return self.time.astimezone(ZoneInfo(query["timezone"]))

    def _span(self, query):
        if "start_date" in query:
            return dates(*(date.fromisoformat(query[end]) for end in ("start_date", "end_date")))
        today = self._local(query).date()
        past, ahead = int(query["past_days"]), int(query["forecast_days"])
        return dates(today - timedelta(past), today + timedelta(ahead - 1))

    def _day(self, api, query, day):
        if day < self.records_from:
            return {}
        climate = self.climate or _climate_at(query["latitude"])
        values = generated_year(climate, day.year)[day]
        if api == "forecast":
            values = values | {
                "high": round(values["high"] + self.warm_bias, 1),
                "low": round(values["low"] + self.warm_bias, 1),
                "gusts": round(values["gusts"] * self.gust_factor, 1),
            }
        if day in self.days:
            values = values | {NAMES.get(name, name): v for name, v in self.days[day].items()}
        return values

    def _weather(self, query, span, days):
        offset = int(self._local(query).utcoffset().total_seconds())
        reply = {"latitude": float(query["latitude"]), "utc_offset_seconds": offset}
        # One hour stands for the day's 24, which keeps the suite quick.
        for part, times in (("daily", span), ("hourly", (f"{day}T12:00" for day in span))):
            if part in query:
                names = query[part].split(",")
                columns = {name: [day.get(NAMES[name]) for day in days] for name in names}
                reply[part] = {"time": list(times), **columns}
        return httpx.Response(200, content=msgspec.json.encode(reply))

    def _search(self, name):
        """Like the geocoder's source, and unlike its docs, this makes nothing of a comma."""
        start = name.casefold().replace("ø", "o")
        results = [
            dict(zip(TOWN_FIELDS, town, strict=True))
            for town in TOWNS
            if town[0].casefold().replace("ø", "o").startswith(start)
        ]
        return httpx.Response(200, json={"results": results} if results else {})


@cache
def _climate_at(latitude):
    latitude = float(latitude)
    return Climate(mean=round(30 - 0.4 * abs(latitude)), seasons=math.copysign(8, latitude))
