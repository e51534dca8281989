"""Whatever is typed after any command, the answer is a result or one sentence."""

import random
from datetime import date

import click
import pytest

from docs.write_commands import contexts
from tests.fake_meteo import FakeMeteo

TRIES = 3  # for each option of a command
WORDS = [
    *("", " ", "0", "1", "3", "7", "-1", "1e9", "nan", "inf", "9" * 30, "9" * 5000, "²", "٣"),
    *("today", "tomorrow", "1 May", "0001-01-01", "9999-12-31", "29 Feb", f"1 Jan {'9' * 20}"),
    *("1 Jan -5", "1 Jan 99999999", "3d", "-3d", "0y", "9" * 12 + "y", "Home", "Peaks", "UTC"),
    *("times", "drivers", "units", "temperate", "tidewheel", "6,12", "rain", "20%"),
    *("é天", "\udcff", "\x1b[2J", "a\nb", "x" * 300, ".", "..", "a/b.toml", "~nobody-at-all/x.csv"),
]
# These wait for ever, or reach beyond the test's own folder.
LEFT_OUT = ("open", "serve run", "daemon run", "daemon install", "daemon uninstall", "notify")
COMMANDS = {
    name: ctx.command
    for ctx in contexts()
    if not isinstance(ctx.command, click.Group)
    and not (name := ctx.command_path.removeprefix("companion ")).startswith(LEFT_OUT)
}


def typed(command, dice):
    options, arguments = [], []
    for param in command.params:
        word = dice.choice(getattr(param.type, "choices", WORDS))
        if isinstance(param, click.Argument):
            arguments += [word] * (param.required or dice.random() < 0.7)
        elif dice.random() < (0.05 if param.hidden else 0.25):
            options.append(param.opts[0] if param.is_flag else f"{param.opts[0]}={word}")
    return [*options, "--", *arguments]


@pytest.fixture(scope="module")
def gm(new_user):
    user = new_user()
    user.network = FakeMeteo(user)
    user.network.records_from = date(2011, 1, 1)
    user.run("init Any --place Sydney")
    user.run("region add Peaks")
    user.run("race new")
    user.wait(days=1)
    user.run("now")
    return user


@pytest.mark.parametrize("name", COMMANDS)
def test_no_words_bring_a_traceback(gm, new_user, name, monkeypatch):
    user = new_user()
    user.home.database.write_bytes(gm.home.database.read_bytes())
    user.time, user.network = gm.time, gm.network
    monkeypatch.chdir(user.folder)
    dice = random.Random(name)
    for _ in range(TRIES * len(COMMANDS[name].params)):
        words = [*name.split(), *typed(COMMANDS[name], dice)]
        print(ascii(words)[:300])
        result = user.attempt(words)
        assert result.exit_code == 0 or result.stdout or "Error: " in result.stderr
