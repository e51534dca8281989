"""Messages keep their values as text, and each remedy leads somewhere real."""

import ast
import re
import shlex
from html import unescape

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cli.root import companion
from companion.languages.extraction import ERRORS, SOURCE
from companion.markup.controls import CONTROLS
from companion.markup.sentences import as_html
from companion.messages import Message
from companion.remedy import COMMANDS, Remedy
from companion.text import plain
from tests.messages.pseudo import templates
from tests.web.conftest import Visitor
from tests.web.owner.conftest import Owner

TYPED = re.compile(r"`companion|(?<![\w-])--[a-z]")
PLACES = re.compile(r"\{(\w+)(?::,)?\}")


def calls(*names):
    """Each call of these with a template written out, and the file that it is in."""
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names and node.args:
                yield path.relative_to(SOURCE), node


@given(st.text() | st.sampled_from(["{undo}", "{name}", "<b>", "`companion undo`", "%s"]))
def test_a_value_stays_text(name):
    message = Message("Type {name}, or use {undo}.", name=name, undo=Remedy.UNDO)
    assert str(message) == f"Type {name}, or use `companion undo`."
    assert "<" not in as_html(message)
    assert as_html(message).unescape() == f"Type {plain(name)}, or use Undo."


def test_a_name_is_never_reworded(user):
    user.run("init 'Hunt the daemon' --clock table")
    assert "type Hunt the daemon to" in Owner(user).refused("campaigns/delete", name="x")


def test_no_template_is_built_from_pieces():
    built = [
        f"{path}:{call.lineno}"
        for path, call in calls("_", "_n", "_p", "Message", "plural", "in_context", *ERRORS)
        if any(isinstance(each, ast.JoinedStr) for each in call.args[:2])
        or isinstance(call.args[0], ast.BinOp)
    ]
    assert built == []


def test_each_message_that_is_worded_at_once_has_all_its_values():
    unfilled = [
        f"{path}:{call.lineno}"
        for path, call in calls("_", *ERRORS)
        if isinstance(call.args[0], ast.Constant)
        and set(PLACES.findall(call.args[0].value)) - {each.arg for each in call.keywords}
        and all(each.arg for each in call.keywords)
    ]
    assert unfilled == []


def test_a_refusal_names_a_command_only_through_a_remedy():
    typed = {
        path.as_posix()
        for path, call in calls(*ERRORS)
        if path.parts[0] != "cli" and TYPED.search(str(getattr(call.args[0], "value", "")))
    }
    # Only a command can ask for what the first three refuse, and the last says what to give cron.
    assert typed == {
        "campaign/reports/what_if.py",
        "portability/backups.py",
        "rallyman/races.py",
        "service/manage.py",
    }


def test_the_two_forms_of_a_plural_take_the_same_values():
    pairs = [message for message in templates() if isinstance(message, tuple)]
    assert len(pairs) > 50
    for one, many in pairs:
        assert {*PLACES.findall(one), "count"} == {*PLACES.findall(many), "count"}, one


def test_each_remedys_command_exists():
    context = click.Context(companion)
    for line in (line for line in COMMANDS.values() if not line.startswith("-")):
        command = companion
        for word in shlex.split(line)[1:]:
            if word.startswith("--"):
                assert word in command.get_help(click.Context(command)), line
            elif isinstance(command, click.Group) and word.islower():
                command = command.get_command(context, word)
                assert command, line


def test_each_remedys_control_exists(user):
    user.run("init Vale --clock table")
    user.run("race new")
    visitor, owner = Visitor(user), Owner(user)
    # Roll waiting checks is there only while some wait.
    screen, board = visitor.get("gm").text + 'id="held"', visitor.get("race").text
    user.run("clock live")  # which has controls of its own
    screen += visitor.get("gm").text
    assert set(CONTROLS) == set(COMMANDS) == set(Remedy)
    for control in CONTROLS.values():
        assert not control.screen or re.search(f'id="?{control.screen}[" ]', screen), control
        assert not control.board or f'id="{control.board}"' in board, control
    for page in {control.page for control in CONTROLS.values()}:
        assert owner.get(page).status_code == 200, page


def test_each_interface_words_a_remedy_its_own_way(user):
    user.run("init Vale --clock table")
    assert "`companion reroll`" in user.refused("undo")
    visitor = Visitor(user)
    refusal = visitor.post("gm", "undo").json()
    assert refusal["error"] == "There is nothing to undo; Reroll or Pin changes the weather."
    assert f'href="{visitor.links["gm"]}#reroll">Reroll</a>' in refusal["html"]


def test_a_link_in_the_set_up_leads_to_the_control(user):
    user.run("init Vale --timezone UTC")
    user.run("next")
    owner = Owner(user)
    [link] = re.findall(r'href="(.*?)#undo"', owner.post("clock/table").json()["html"])
    assert 'id="undo"' in owner.client.get(unescape(link), follow_redirects=True).text


def test_the_gm_screen_names_no_command_and_gives_away_no_owners_link(user):
    user.run("init Fen --timezone UTC")
    user.wait(days=90)
    screen = Visitor(user).get("gm").text
    assert "Roll the missed days" in screen
    assert not TYPED.search(screen) and "/owner/" not in screen


def test_the_gms_link_gives_the_remedy_for_its_own_box(user):
    user.run("init Vale --clock table --row 6")
    assert Visitor(user).post("gm", "next", roll="6").json()["error"].endswith("as in 6,12.")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("config set public_url example.org", "https://"),
        ("config set units furlongs", "metric"),
        ("config set rarity often", "common"),
        ("config set serve_port many", "number"),
        ("tables add {json}", "Export Data"),
        ("calendar import {json}", "line 1"),
    ],
)
def test_a_librarys_error_becomes_advice(user, line, advice):
    user.run("init Vale --clock table")
    (user.folder / "cut.json").write_text('{"name": oops}', "utf-8")
    error = user.refused(line.format(json=user.folder / "cut.json"))
    assert advice in error
    assert not re.search("regex|enum|malformed|byte|Expected", error)
