"""Turns what a person pasted into the URL that they meant. No error repeats any of it."""

import re
from urllib.parse import parse_qsl, quote

from companion.errors import CompanionError
from companion.notify.apprise_service import is_known
from companion.notify.pings import check_pings

LONGEST_URL = 2000

_WRAPPING = " \t\r\n\ufeff\u200b<>\"'`“”‘’"
_DISCORD = re.compile(
    r"(?:https?://)?(?:\w+\.)?discord(?:app)?\.com/(?:api/(?:v\d+/)?webhooks/"
    r"(?P<hook>\d+/[\w-]+)(?:/slack|/github)?/?(?:\?(?P<query>[^#]*))?(?:#.*)?|.*)",
    re.ASCII | re.IGNORECASE,
)
# The services that take USER:PASSWORD@HOST. In others a colon can be part of a token.
_LOGIN = re.compile(
    r"(?P<scheme>(?:mailto|ntfy|json|xml|form)s?://)(?![\w.-]+:\d+/)(?P<user>[^:/?\[]+):"
    r"(?P<rest>.*?)(?P<options>\?[+:-]?[\w-]+=.*)?",
    re.IGNORECASE,
)
_WEB = re.compile(
    r"http(?P<secure>s?)://(?P<place>[^?#]+)(?:\?(?P<query>[^#]*))?(?:#.*)?", re.IGNORECASE
)
_BEFORE_HOST = re.compile(r"@(?=(?P<host>[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?(?:/|\??$))")
_HARMLESS = "%!$&'()*+,;="  # in a login; % is among them so that what is encoded stays so


def cleaned(pasted: str) -> str:
    """Gives the URL as Apprise takes it."""
    url = pasted.strip(_WRAPPING)
    if len(url) > LONGEST_URL:
        raise CompanionError(
            "A URL can have {longest_url:,} characters; paste only the URL.",
            longest_url=LONGEST_URL,
        )
    if not url or not url.isprintable():
        raise CompanionError("That is not one URL; paste a single one, on one line.")
    if link := _DISCORD.fullmatch(url):
        url = _webhook(link)
    if url.lower().startswith("discord://"):
        return _with_discord_options(url)
    if (web := _WEB.fullmatch(url)) and not is_known(url):
        url = _as_json_hook(web)
    login = _LOGIN.fullmatch(url)
    return _with_login_encoded(login) if login else url


def _webhook(link: re.Match[str]) -> str:
    if not link["hook"]:
        raise CompanionError(
            "That Discord link is not a whole webhook URL; in the channel's settings, open "
            "Integrations, then Webhooks, and use Copy Webhook URL."
        )
    return f"discord://{link['hook']}?{link['query'] or ''}"


def _as_json_hook(web: re.Match[str]) -> str:
    """Words a web address of no known service so that Apprise posts JSON to that very address."""
    if web["place"].lower().partition("/")[0].endswith(".slack.com"):
        raise CompanionError(
            "That Slack link is not a whole webhook address; copy it again from Incoming Webhooks "
            "in your Slack app's settings."
        )
    # Apprise passes on the fields that begin with a minus, and unquotes them twice.
    query = "&".join(
        f"-{quote(quote(name, ''))}={quote(quote(value, ''))}"
        for name, value in parse_qsl(web["query"] or "", keep_blank_values=True)
    )
    return f"json{web['secure'].lower()}://{web['place']}?{query}".removesuffix("?")


def _with_discord_options(url: str) -> str:
    check_pings(url)
    hook, _, query = url.partition("?")
    query = re.sub(r"\?(?=(ping|thread|thread_id)=)", "&", query)  # a second option, added alike
    query = re.sub(r"\bthread_id=", "thread=", query)
    return f"{hook}?{query}" if query else hook


def _with_login_encoded(login: re.Match[str]) -> str:
    """Encodes the login. A password may hold any sign, so its end is found from the host."""
    rest = login["rest"]
    ends = list(_BEFORE_HOST.finditer(rest))
    if not ends:
        return login.string
    end, *others = ends
    if others and "." not in end["host"] and end["host"] != "localhost":
        raise CompanionError(
            "It is not clear where that URL's password ends; write each @ as %40, except the one "
            "before the server's name."
        )
    user, password = quote(login["user"], _HARMLESS), quote(rest[: end.start()], _HARMLESS)
    return f"{login['scheme']}{user}:{password}{rest[end.start() :]}{login['options'] or ''}"
