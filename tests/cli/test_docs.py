"""The manual's examples run, and its command reference is the program's own help."""

import json
import re
import shlex
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from random import Random

import pytest

from docs.write_commands import contexts, reference
from tests.calendars.samples import fantasy_calendar
from tests.fake_meteo import FakeMeteo

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = {
    page.relative_to(ROOT).as_posix(): page
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md")))
}
EXAMPLES = {
    name: lines
    for name, page in PAGES.items()
    if page.name != "commands.md"
    and (lines := re.findall(r"^(?:    )?companion (.+)", page.read_text("utf-8"), re.MULTILINE))
}
HELP_EXAMPLES = sorted(
    {ctx.command.epilog.partition("Example: companion ")[2] for ctx in contexts() if ctx.parent}
)

# These need a terminal, a service manager or a wrong clock, or never end. Their own tests run them.
ONLY_PARSED = re.compile(
    r"open|clock rewind|race play|daemon (run|(un)?install$)|serve (run|--)|notify (test|send)"
)


@pytest.fixture
def reader(user, monkeypatch):
    monkeypatch.chdir(user.folder)
    # The examples give no seed, and some fit only most rolls, such as a bag with a Rain token.
    dice = cache(Random)  # by size, so that a library's own draws do not move a seed's
    monkeypatch.setattr("os.urandom", lambda size: dice(size).randbytes(size))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(user.folder))
    for name in "marsh.md", "notes.md":
        Path(name).write_text(
            "# Weather\n\n| d4 | Weather |\n|---|---|\n| 1 | Fog |\n| 2-4 | Sun |\n", "utf-8"
        )
    user.time = datetime(2021, 6, 26, 20, tzinfo=UTC)
    user.network = FakeMeteo(user)
    user.network.records_from = date(2011, 1, 1)
    return user


def follow(user, line):
    words = shlex.split(line, comments=True)
    if ONLY_PARSED.match(" ".join(words)):
        words.append("--help")
    result = user.attempt(words)
    # Finding that no daemon is running is their answer.
    unhealthy = words[0] == "doctor" or words[:2] == ["daemon", "status"]
    assert result.exit_code == 0 or (unhealthy and result.stdout), (line, result.output)
    return result


@pytest.mark.parametrize("page", EXAMPLES)
def test_a_pages_examples_run_in_order(reader, page):
    reader.run("init Earlier --place Sydney")
    for line in EXAMPLES[page]:
        follow(reader, line)


# What an example takes for granted, beyond a campaign and a race.
LOST_TABLES = ["tables new fenland", "region add Fen --tables fenland", "region remove Fen --yes"]
LOST_CALENDAR = ["calendar new marsh", "calendar use marsh", "calendar use gregorian"]
NEEDS = {
    "bot unbind": ["bot bind https://discord.com/channels/1100000000000000001"],
    "calendar forget": [*LOST_CALENDAR, "rm calendars/marsh.toml"],
    "calendar recover": [*LOST_CALENDAR, "rm calendars/marsh.toml"],
    "tables forget": [*LOST_TABLES, "rm tables/fenland.toml"],
    "tables recover": [*LOST_TABLES, "rm tables/fenland.toml"],
    "campaign delete": ['init "The Sunken March"'],
    "campaign use": ['init "The Sunken March"'],
    "import": ["export sunken-march.jsonl"],
    "notify remove": ["notify add json://127.0.0.1:9"],
    "party go": ["region add Coast"],
    "party remove": ["party add Reds"],
    "party rename": ["party add Reds"],
    "party use": ["party add Reds"],
    "race replay": ["race log --json > final.json"],
    "race start": ["race new --qualifying"],
    "race round --token": ["race new --forecast 6", "race round"],
    "race undo": ["race round"],
    "region remove": ["region add Coast"],
    "sky": ["place set Sydney"],
    "tables correct": ["tables new fenland"],
    "tables give": ["tables add fenland.tsv"],
    "undo": ["next"],
}


@pytest.mark.parametrize("example", HELP_EXAMPLES)
def test_the_example_in_each_help_runs(reader, example):
    Path("my-world.json").write_text(json.dumps(fantasy_calendar()), "utf-8")
    Path("fenland.tsv").write_text("Weather\tTravel\nRain\tslow\nSun\tfast", "utf-8")
    needs = [line for start in NEEDS if example.startswith(start) for line in NEEDS[start]]
    for line in ["init Earlier", "race new", *needs]:
        if line.startswith("rm "):
            Path(line.removeprefix("rm ")).unlink()
            continue
        source, _, file = line.partition(" > ")
        text = Path(source).read_text("utf-8") if Path(source).is_file() else reader.run(source)
        if file:
            Path(file).write_text(text, "utf-8")
    follow(reader, example)


def test_the_command_reference_is_current():
    assert (DOCS / "reference" / "commands.md").read_text("utf-8") == reference()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_page_and_a_heading(name):
    page = PAGES[name]
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name for name in PAGES if f"({name})" not in readme] == ["README.md"]


def test_the_quick_starts_and_the_guide_stay_short():
    pages = [*DOCS.glob("start/*.md"), *DOCS.glob("guide/*.md")]
    assert sum(len(page.read_text("utf-8").split()) for page in pages) <= 7000
