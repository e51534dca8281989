"""The Open-Meteo client. Each call is one request, which answers in time or raises an error."""

import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from socksio import SOCKSError

from companion import __version__
from companion.background import in_background
from companion.messages import Message
from companion.remedy import Remedy
from companion.sky.climate.days import Day
from companion.sky.openmeteo import replies
from companion.sky.openmeteo.errors import FetchError, NoAnswer
from companion.sky.place import Place
from companion.text import plain

PAST_DAYS = 92
LARGEST_REPLY = 10_000_000  # bytes; thirty years take 600,000

_HOSTS = {
    "forecast": "api",
    "archive": "archive-api",
    "air-quality": "air-quality-api",
    "search": "geocoding-api",
}
_WINDOWS = {  # by the first word of the service's reason
    "Minutely": (Message("Open-Meteo's limit for the minute is used up"), timedelta(minutes=1)),
    "Hourly": (Message("Open-Meteo's limit for the hour is used up"), timedelta(hours=1)),
    "Daily": (Message("Open-Meteo's limit for the day is used up"), timedelta(days=1)),
}

_MOMENT = Message("Open-Meteo's limit for the moment is used up"), timedelta(seconds=5)
_DAILY = ",".join(replies.VARIABLES)
_BAD_PROXY = Message(
    "The proxy that the environment names is not an http://, https:// or socks5:// address"
)


def _without_key(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"apikey=\S+", "apikey=***", record.getMessage()), ()
    return True


logging.getLogger("httpx").addFilter(_without_key)  # it logs every URL


class OpenMeteo(NamedTuple):
    http: Callable[[], httpx.Client]
    api_key: str = ""
    weather_url: str = ""  # a server of one's own, in place of the public hosts
    search_url: str = ""
    on_date: Callable[[datetime], None] = lambda time: None  # hears the service's own time

    def forecast(self, place: Place, seconds: float) -> dict[date, Day]:
        """Fetches the last 92 days and the next 16, with hourly codes, as a day's hides some."""
        query = {"daily": f"{_DAILY},weather_code", "hourly": "weather_code", "forecast_days": "16"}
        body = self._get("forecast", seconds, **_at(place), **query, past_days=str(PAST_DAYS))
        return replies.parse_days(body, place)

    def dust(self, place: Place, seconds: float) -> dict[date, float]:
        query = {"hourly": "dust", "past_days": str(PAST_DAYS), "forecast_days": "5"}
        return replies.parse_dust(self._get("air-quality", seconds, **_at(place), **query), place)

    def archive(self, place: Place, first: date, last: date, seconds: float) -> dict[date, Day]:
        """Fetches past weather from one model throughout, since the default one changes in 2017."""
        span = {"start_date": first.isoformat(), "end_date": last.isoformat()}
        body = self._get(
            "archive", seconds, **_at(place), **span, daily=_DAILY, models="era5_seamless"
        )
        return replies.parse_days(body, place)

    def towns(self, name: str, seconds: float, language: str = "en") -> list[replies.Town]:
        return replies.parse_towns(
            self._get("search", seconds, name=name, count="100", language=language)
        )

    def _get(self, api: str, seconds: float, /, **query: str) -> bytes:
        if self.api_key:
            query["apikey"] = self.api_key
        reply, body = self._within(seconds, self._url(api), query)
        if api == "forecast" and (sent := _sent_at(reply)):
            self.on_date(sent)
        if reply.status_code != httpx.codes.OK:
            raise self._refusal(api, reply.status_code, replies.parse_refusal(body))
        return body

    def _url(self, api: str) -> str:
        own = self.search_url if api == "search" else self.weather_url
        public = f"https://{'customer-' if self.api_key else ''}{_HOSTS[api]}.open-meteo.com"
        return f"{own.rstrip('/').removesuffix('/v1') or public}/v1/{api}"

    def _within(
        self, seconds: float, url: str, query: dict[str, str]
    ) -> tuple[httpx.Response, bytes]:
        """Downloads on a thread, to bound the whole: httpx times each step, and no name lookup."""
        try:
            return in_background(lambda: self._download(seconds, url, query)).result(seconds)
        except (TimeoutError, httpx.TimeoutException):
            raise NoAnswer from None
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, OSError, ValueError):
            raise FetchError(Message("Open-Meteo could not be reached"), everywhere=True) from None

    def _download(
        self, seconds: float, url: str, query: dict[str, str]
    ) -> tuple[httpx.Response, bytes]:
        deadline, body = time.monotonic() + seconds, bytearray()
        headers = {"User-Agent": f"weather-companion/{__version__}"}
        try:
            client = self.http()
        except (ValueError, httpx.InvalidURL):
            raise FetchError(_BAD_PROXY, everywhere=True) from None
        with (
            client,
            client.stream("GET", url, params=query, headers=headers, timeout=seconds) as response,
        ):
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(body) > LARGEST_REPLY:
                    raise FetchError(Message("Open-Meteo sent a reply that is far too long"))
        return response, bytes(body)

    def _refusal(self, api: str, status: int, reason: str) -> FetchError:
        if status == httpx.codes.TOO_MANY_REQUESTS:
            cause, window = _WINDOWS.get(reason.partition(" ")[0], _MOMENT)
            return FetchError(cause, everywhere=True, window=window)
        if self.api_key:
            reason = reason.replace(self.api_key, "***")
        detail = f" ({plain(reason)[:160].rstrip('.')})" if reason else ""
        if self.api_key and api == "archive" and status == httpx.codes.FORBIDDEN:
            cause = Message(
                "Your Open-Meteo plan lacks the archive, which normals come from{detail}; give a "
                "Professional key with {set_key}, or use {forget_key} for the free, "
                "non-commercial service"
            )
        elif status == httpx.codes.UNAUTHORIZED or "api key" in reason.lower():
            cause = Message(
                "Open-Meteo wants a valid key{detail}; give one with {set_key}, or use "
                "{forget_key} for the free, non-commercial service"
            )
        else:
            cause = Message(
                "Open-Meteo answered with error {status}{detail}", status=status, detail=detail
            )
            return FetchError(cause, everywhere=status != httpx.codes.BAD_REQUEST)
        return FetchError(
            cause.given(detail=detail, set_key=Remedy.SET_KEY, forget_key=Remedy.FORGET_KEY),
            everywhere=True,
        )


def _sent_at(reply: httpx.Response) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(reply.headers.get("Date", "")).replace(tzinfo=UTC)
    return None


def _at(place: Place) -> dict[str, str]:
    return {
        "latitude": f"{place.latitude:.2f}",
        "longitude": f"{place.longitude:.2f}",
        "timezone": place.timezone,
    }
