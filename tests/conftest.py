import json
import os
import shlex
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from hypothesis import settings
from playwright.sync_api import sync_playwright

from companion.app import App
from companion.cli.root import companion
from companion.daemon.tick_runner import TickRunner
from companion.health.daemon_log import DaemonLog
from companion.home import Home
from companion.store.database import Database
from tests.fake_meteo import FakeMeteo

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


class User:
    """Runs the real CLI on a real SQLite file, with a clock that the test moves.

    Requests go to `self.network`, a function from httpx request to response.
    """

    def __init__(self, folder):
        self.folder = folder
        self.home = Home(folder, folder)
        self.time = datetime(2021, 6, 26, 1, tzinfo=UTC)
        self.network = lambda request: pytest.fail(f"unexpected request to {request.url}")

    def wait(self, **span):
        self.time += timedelta(**span)

    def app(self, **fields):
        return App(
            self.home,
            now=lambda: self.time,
            sleep=lambda seconds: self.wait(seconds=seconds),
            http=lambda: httpx.Client(transport=httpx.MockTransport(self.network)),
            brief_wait=20.0,  # so that a busy machine does not pass for a slow link
            **fields,
        )

    def attempt(self, line, **options):
        words = self.words(line) if isinstance(line, str) else line
        with closing(self.app()) as app:  # as the end of its process would
            return CliRunner().invoke(companion, words, obj=app, catch_exceptions=False, **options)

    def words(self, line):
        """Splits a line as a shell would, but a path into the tests' folders needs no quotes.

        On Windows it has backslashes, and whatever spaces and apostrophes the user's name has.
        """
        scratch, checkout = str(self.folder.parent), str(Path(__file__).parents[1])
        words = shlex.shlex(line.replace(scratch, "\0").replace(checkout, "\1"), posix=True)
        words.whitespace_split, words.commenters, words.escape = True, "", ""
        return [word.translate({0: scratch, 1: checkout}) for word in words]

    def run(self, line):
        result = self.attempt(line)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line):
        return json.loads(self.run(f"{line} --json"))

    def write(self, name, text):
        """Puts a file in the user's folder, with the line ends that the text has."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def restore(self, backup):
        return self.json(f"backup --restore {backup} --yes")

    def break_settings(self, text):
        """Spoils settings.toml, on which the campaigns then depend for their units."""
        with closing(self.app()) as app, app.db.write() as db:
            db.exec_driver_sql("UPDATE campaigns SET options = json_remove(options, '$.units')")
        self.home.settings.write_text(text, "utf-8")

    def refused(self, line):
        """The one-line error of a command that must fail."""
        result = self.attempt(line)
        assert result.exit_code != 0, result.output
        assert result.stdout == ""
        error = result.stderr.splitlines()[-1]
        assert error.startswith("Error: ")
        return error


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    database = Database(Home(folder, folder))
    database.engine.dispose()
    return database.path


@pytest.fixture(scope="session")
def new_user(tmp_path_factory, empty_database):
    """Makes users, for tests that need several or that Hypothesis runs many times."""

    def make():
        user = User(tmp_path_factory.mktemp("home"))
        shutil.copy(empty_database, user.home.database)
        return user

    return make


@pytest.fixture
def user(new_user):
    return new_user()


@pytest.fixture
def meteo(user):
    user.network = FakeMeteo(user)
    return user.network


@pytest.fixture
def runner(user):
    """The resident daemon's ticks, without its scheduler."""
    app = user.app()
    return TickRunner(app, DaemonLog(app, lambda line: None), resident=True)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def browser():
    """It closes with each module, since no other event loop can run beside Playwright's."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """No test sees the developer's own campaigns or zone, or can reach the real service."""
    os.environ.update(
        COMPANION_HOME=str(tmp_path_factory.mktemp("unused")),
        COMPANION_OPEN_METEO_URL="http://127.0.0.1:9",
        COLUMNS="80",
        TZ="UTC",
    )
