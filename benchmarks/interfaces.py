"""Times every other command and the web routes, on a new campaign and on a century-old one."""

import statistics
import time
from collections import defaultdict
from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path

import httpx
from msgspec.structs import asdict

from benchmarks.stopwatch import command, medians
from companion.page import Grid
from companion.web.foundry.package import MANIFEST, ZIP
from companion.web.links import links
from companion.web.owner.key import owner_path
from companion.web.server import serving
from tests.conftest import User
from tests.web.ports import free_port

COLUMNS = "New", "A century in five regions"

NOTE = "- Storm\n- Rain\n- Mist\n- Cloud\n- Breeze\n- Sun\n- Haze\n- Heat\n"
DICE = "1-8 Clear\n9-14 Cloud\n15-18 Rain\n19 Same as yesterday\n20 Storm\n"
CHANNEL = "https://discord.com/channels/100000000000000001/100000000000000002"
JSON = {"Content-Type": "application/json"}
ROUNDS = 3

# The steps are taken in order, round after round, so each group leaves things as it found them.
BASICS = [
    *("explain", "sky", "log", "log --chart", "log --weird", "log --json", "log --journey"),
    *("now --date yesterday", "forecast", "forecast --players", "prep", "phase", "rumour"),
    *("odds", "simulate", "advance 3d", "reroll", "pin 5", "pin --name Ashfall", "undo"),
    *("override set --add 1", "override list", "override clear", "downtime off", "clock"),
    *("clock live --pace 2", "pause", "resume", "clock catch-up", "clock skip", "clock table"),
    *("region add Far --follows Home", "region set Far --secret", "region"),
    *("party add Reds", "party go Far", "party rename Reds Blues", "party use Blues", "party"),
    *("party remove Blues --yes", "region remove Far --yes"),
    *("tables list", "tables show", "tables add note.md --replace", "tables check temperate"),
    *("calendar", "calendar list", "calendar check gregorian", "calendar seasons"),
    *("place", "campaign", "config", "config set system 5e", "config unset system"),
    *("race new --seed 1 --forecast 6", "race plan --rounds 12", "race status", "race odds"),
    *("race crash", "race log", "race token rain", "race token none"),
    *("race undo", "race card", "race list", "race finish"),
    *("notify add json://127.0.0.1:9", "notify", "notify remove 1"),
    *(f"bot bind {CHANNEL}", "bot", f"bot unbind {CHANNEL}"),
    *("daemon once", "daemon status", "serve links", "serve renew players", "doctor", "share"),
    *("backup copy.db --replace", "export copy.jsonl --replace"),
    *("init Spare --clock table", "campaign use Bench", "campaign delete Spare --yes"),
]
LOOKS = "briefing", "next", "forecast", "prep"
COMMANDS = {
    "": BASICS,
    "Holds": [
        *("pin 5 --for 8h", "pin --season winter --for 30d", "pin 5 --for 36500d", *LOOKS),
        *("pin --list", "calendar", "pin --clear"),
        *("override set --modifier 1 --for 10d", "override clear"),
    ],
    "Corrections": ["pin 3 --amend --date yesterday", "undo"],
    "Hours, night and ground": [
        *("now --date yesterday --at 23:00", "region set Home --latitude 78", *LOOKS),
        *("prep --days 60", "region set Home --latitude auto", "log --days 30 --condition snowy"),
    ],
    "Own dice": [
        *("tables add dice.txt --replace", "tables correct dice --hot first"),
        *("region set Home --tables dice", *LOOKS, "explain", "odds", "simulate"),
    ],
    "A land from a climate": [
        *("tables check taiga", "region set Home --tables taiga", *LOOKS),
        "region set Home --tables temperate",
    ],
    "The plain voice": [
        *("config set voice plain", "config set weird natural", *LOOKS),
        *("config unset voice", "config unset weird"),
    ],
    "German": [
        *("config set language de", *LOOKS, "log --days 365", "log --weird", "calendar"),
        "config unset language",
    ],
}

OWNERS = (
    *("", "new", "campaign", "regions", "tables", "editor?name=temperate", "calendars", "posts"),
    *("links", "publish", "backups", "running", "download/tables.csv?name=temperate"),
    *("download/export", "download/site"),
)
POSTS = "gm/next", "gm/advance", "gm/reroll", "gm/undo", "race/round", "race/crash", "race/undo"
PAGES = "GET /gm/", "GET /players/", "GET /players/panel"  # each has the picture
# A step is a request, with the key left out and any body after it, or a command that is not timed.
REQUESTS = {
    "": [
        *(f"GET /owner/{page}" for page in OWNERS),
        *(f"POST /{path.replace('/', '/api/')}" for path in POSTS),
    ],
    "Holds": [
        *('POST /gm/api/pins {"weather": "5", "for": "36500d"}', *PAGES, "GET /gm/calendar"),
        "POST /gm/api/pins/clear",
    ],
    "Corrections": [
        'POST /gm/api/pins {"weather": "3", "date": "yesterday", "amend": true}',
        "POST /gm/api/undo",
    ],
    "Hours, night and ground": [
        *("advance 1d --period dusk", "GET /gm/?at=23:00", "GET /players/api/now?at=23:00"),
    ],
    "Own dice": [
        f"POST /owner/api/upload/understood?file=dice.txt {DICE}",
        *("tables add dice.txt --replace", "region set Home --tables dice", "next"),
        *("GET /owner/editor?name=dice", *PAGES),
    ],
    "A land from a climate": [
        *('POST /owner/api/land {"tables": "taiga"}', 'POST /owner/api/land {"tables": "sea"}'),
        *('POST /owner/api/seasons {"tables": "taiga"}', "GET /owner/editor?name=taiga"),
        *("region set Home --tables taiga", "next", *PAGES, "region set Home --tables temperate"),
    ],
    "The plain voice": ["config set voice plain", "next", *PAGES, "config unset voice"],
    "German": [
        *("config set language de", *PAGES, "GET /players/api/foundry", "GET /owner/tables"),
        "config unset language",
    ],
    "Foundry": [f"GET {MANIFEST}", f"GET {ZIP}"],
}

Step = tuple[str, str]  # a feature, and what is done


def commands(new: Path, old: Path, floor: float) -> Grid:
    steps = _in_order(COMMANDS)
    young, aged = (
        dict(zip(steps, medians([command(line, home) for _, line in steps], ROUNDS), strict=True))
        for home in map(_with_files, (new, old))
    )
    return _grid("Command, in import floors", young, aged, floor)


def routes(new: Path, old: Path, floor: float) -> Grid:
    young, aged = (_routes(_with_files(home)) for home in (new, old))
    return _grid("Route, in import floors", young, aged, floor)


def _in_order(by_feature: dict[str, list[str]]) -> list[Step]:
    return [(feature, line) for feature, lines in by_feature.items() for line in lines]


def _with_files(home: Path) -> Path:
    (home / "note.md").write_text(NOTE)
    (home / "dice.txt").write_text(DICE)
    return home


def _grid(title: str, young: dict[Step, float], aged: dict[Step, float], floor: float) -> Grid:
    rows = [(*step, f"{young[step] / floor:.2f}", f"{aged[step] / floor:.2f}") for step in young]
    return Grid(("Feature", title, *COLUMNS), rows)


def _routes(home: Path) -> dict[Step, float]:
    user = User(home)
    user.time = datetime.now(UTC)
    user.run(f"config set serve_port {free_port()}")
    app = user.app(offline=True)
    found = links(app)
    site = httpx.URL(found.race)
    starts = asdict(found) | {"owner": str(site.join(owner_path(app.home)))}
    with chdir(home), serving(app), httpx.Client(trust_env=False, timeout=None) as client:

        def timed(line: str) -> float:
            method, path, *body = line.split(" ", 2)
            _, role, rest = path.split("/", 2)
            url = starts[role] + rest if role in starts else site.join(path)
            began = time.perf_counter()
            reply = client.request(method, url, content="".join(body), headers=JSON)
            assert reply.is_success, (line, reply.text)
            return time.perf_counter() - began

        paths = client.get(site.join("/openapi.json")).json()["paths"]
        keyed = (path for path in paths if "get" in paths[path] and "{key}" in path)
        steps = [("", f"GET {path.replace('{key}/', '')}") for path in keyed]
        times: dict[Step, list[float]] = defaultdict(list)
        for feature, line in (steps + _in_order(REQUESTS)) * ROUNDS:
            if line.startswith(("GET", "POST")):
                times[feature, line].append(timed(line))
            else:
                user.run(line)
    return {step: statistics.median(each) for step, each in times.items()}
