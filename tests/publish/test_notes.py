import shlex

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from companion import writing
from companion.publish import folder
from companion.publish.note_file import WeatherNote, note_text, owners_part, passage
from companion.writing import patiently
from tests.platforms import windows_only

TODAY = "2022/2022-01-04 weather.md"
OLD_NOTE = """---
region: "Home"
year: 2022
fells_weather:
  - "Fog"
  - "Low Cloud"
---

<!-- mark -->

# Today

<!-- end of the weather 4a1c2ff89cb9 SwgM/7CccFFNiCb0 -->
"""


def parts(path):
    _, front, body = path.read_text("utf-8-sig").split("---\n", 2)
    return yaml.safe_load(front), body


@pytest.fixture
def note(notes):
    notes.publish()
    return notes.path / TODAY


def test_each_day_has_a_note_with_properties_and_the_words(notes, note):
    assert len(notes.files()) == 16 + 1
    properties, body = parts(note)
    home, fells = notes.user.json("now --players")
    wanted = {
        "campaign": "Vale",
        "game_date": "4 January 2022",
        "game_day": 15,
        "month": "January",
        "weather": [home["weather"]],
        "weird": home["weird"],
        "high_c": home["temperature_c"],
        "fells_weather": [fells["weather"]],
    }
    assert {key: properties[key] for key in wanted} == wanted
    assert f"> {fells['text']}" in body
    assert f"> {home['text']}" in (notes.path / "Weather now.md").read_text("utf-8")


@pytest.mark.parametrize(
    "name", ['No: "yes" # [[x]] \\', "<b>*a*</b> $b$ %%c%% ==d== e:: f", "null"]
)
def test_names_stay_text(notes, name):
    notes.user.run(f"region set Home --name {shlex.quote(name)}")
    notes.publish()
    properties, body = parts(notes.path / TODAY)
    assert properties["region"] == name
    inlines = [token.children for token in MarkdownIt().parse(body) if token.type == "inline"]
    assert [("text", name)] in [[(each.type, each.content) for each in line] for line in inlines]
    assert not [markup for markup in ("[[", "%%", "==", "::", " $") if markup in body]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "edit", ["next", "undo", "region set Fells --secret", "calendar use tidewheel"]
)
def test_what_the_owner_adds_anywhere_is_kept(notes, note, edit, line_end):
    properties = ["# my own", "tags:", "- session", "mood: |", "  grim", "", "  and wet"]
    text = note.read_text("utf-8").replace("game_day", "\n".join([*properties, "game_day"]))
    text = text.replace("\n<!-- weather", "\nAbove it\n<!-- weather")
    text = text.replace("## Fells", "We met a bear.\n\n## Fells") + "Below it, café\n"
    note.write_text(text, "utf-8-sig", newline=line_end)
    notes.user.run(edit)
    notes.publish()
    found, body = parts(note)
    assert (found["tags"], found["mood"]) == (["session"], "grim\n\nand wet\n")
    assert [body.count(each) for each in ("Above it", "We met a bear.", "Below it, café")] == [
        1
    ] * 3
    assert ("Fells" in body, "fells_weather" in found) == (edit == "next",) * 2
    assert note.read_bytes().count(line_end.encode()) == note.read_bytes().count(b"\n")


def test_properties_that_obsidian_has_laid_out_anew_are_still_ours(notes, note):
    properties, body = parts(note)
    properties |= {"season": "my own word", "aliases": ["The siege"]}
    note.write_text(
        f"---\n{yaml.safe_dump(properties, allow_unicode=True, width=30)}---\n{body}", "utf-8"
    )
    notes.user.run("pin 5 --name Frogfall")
    notes.user.run("region set Fells --secret")
    notes.publish()
    found, _ = parts(note)
    assert found["weather"] == ["Frogfall"]
    assert (found["season"], found["aliases"]) == ("my own word", ["The siege"])
    assert note.read_text("utf-8").count("season:") == 1
    assert "fells" not in notes.text().lower()


def test_a_day_that_comes_back_rejoins_the_owners_text(notes, note):
    text = note.read_text("utf-8") + "My session\n"
    note.write_text(text, "utf-8")
    notes.user.run("undo")
    notes.publish()
    assert set(notes.files()) == {TODAY, "2021/2021-12-20 weather.md", "Weather now.md"}
    notes.user.run("advance 15d")
    notes.publish()
    assert note.read_text("utf-8") == text


@pytest.mark.parametrize("spoil", [lambda text: "Mine", lambda text: text.partition("<!-- end")[0]])
def test_a_note_without_our_marks_is_left_alone_and_named(notes, note, spoil):
    text = spoil(note.read_text("utf-8"))
    note.write_text(text, "utf-8")
    for edit in ("next", "undo", "undo"):
        notes.user.run(edit)
        result = notes.user.attempt(f"publish {notes.path} --markdown")
        assert note.read_text("utf-8") == text
        assert edit != "next" or TODAY in result.stderr


@given(st.lists(st.text(min_size=1), min_size=1), st.text(min_size=1))
def test_any_text_is_a_yaml_string_that_we_know_again(items, word):
    text = note_text(
        WeatherNote({"items": tuple(items), "word": word}, [passage("Line")]), "mark"
    ).decode()
    found = yaml.safe_load(text.split("---\n")[1])
    assert [len(each) for each in [*found["items"], found["word"]]] == list(
        map(len, [*items, word])
    )
    assert owners_part(text, "mark").is_empty


@pytest.mark.parametrize(
    "line", ['region: "[[Home]]"', "region: [Home]", "region: Ho me", "region: Home # mine"]
)
def test_any_change_to_a_property_is_the_owners(notes, note, line):
    note.write_text(note.read_text("utf-8").replace('region: "Home"', line), "utf-8")
    notes.user.run("next")
    notes.publish()
    text = note.read_text("utf-8")
    assert (text.count(f"\n{line}\n"), text.count("\nregion:")) == (1, 1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: f"\n{text}",
        lambda text: f" \n\n{text}",
        lambda text: f"Mine\n{text}",
        lambda text: f"Mine\n\n---\n\n{text}",
        lambda text: f"---\ntags: Mine\n---\n{text}",
        lambda text: text.removeprefix("---\n"),
    ],
)
def test_properties_that_were_pushed_down_are_still_ours(notes, note, spoil):
    spoiled = spoil(note.read_text("utf-8"))
    note.write_text(spoiled, "utf-8")
    notes.user.run("region set Fells --secret")
    notes.publish()
    text = note.read_text("utf-8")
    assert text.startswith("---\n") and parts(note)[0]["game_day"] == 15
    assert (text.count("game_day"), text.count("Mine")) == (1, spoiled.count("Mine"))
    assert "fells" not in text.lower()


@given(st.lists(st.text(min_size=1), min_size=1), st.booleans(), st.sampled_from([None, "'", '"']))
def test_a_property_in_any_yaml_style_is_still_ours(items, unicode, quotes):
    text = note_text(WeatherNote({"items": tuple(items)}, [passage("Line")]), "mark").decode()
    front, _, body = text[4:].partition("\n---\n")
    style = {"default_style": quotes, "allow_unicode": unicode, "width": 20}
    relaid = yaml.safe_dump(yaml.safe_load(front), **style)
    assert owners_part(f"---\n{relaid}---\n{body}", "mark").is_empty


def test_a_note_of_release_0_2_0_is_told_from_the_owners_link():
    old = OLD_NOTE.replace('region: "Home"', 'region: "[[Home]]"').replace('"Fog"', "Fog")
    assert owners_part(OLD_NOTE, "mark").is_empty
    assert owners_part(old, "mark").properties == ['region: "[[Home]]"\n']


@pytest.mark.parametrize("edit", ["next", "undo"])
def test_a_save_made_during_a_rewrite_or_a_removal_is_kept(notes, note, monkeypatch, edit):
    saves = ["Saved just now\n"]

    def save_first(change, check):
        if saves and (notes.path / ".companion-draft").exists() == (edit == "next"):
            with note.open("a", encoding="utf-8") as file:
                file.write(saves.pop())
        patiently(change, check)

    monkeypatch.setattr(writing if edit == "next" else folder, "patiently", save_first)
    if edit == "undo":  # so that it is the only note to go
        notes.user.run("advance 1d")
        notes.publish()
        note = note.with_name("2022-01-05 weather.md")
    notes.user.run(edit)
    notes.publish()
    text = note.read_text("utf-8")
    assert text.count("Saved just now") == 1
    assert ("No weather is recorded" in text) == (edit == "undo")


@windows_only
def test_a_note_that_windows_holds_for_a_moment_is_written(notes, note, monkeypatch):
    notes.user.run("next")
    with note.open("rb") as reader:
        monkeypatch.setattr("time.sleep", lambda seconds: reader.close())
        notes.publish()
        assert reader.closed
    assert notes.is_as_if_new()


def test_a_note_that_the_owner_makes_just_before_ours_is_kept(notes, monkeypatch):
    def save_first(path, *rest):
        if path == notes.path / TODAY:
            path.write_text("Mine", "utf-8")
        writing.write_new(path, *rest)

    monkeypatch.setattr(folder, "write_new", save_first)
    assert notes.publish()["in_the_way"] == [TODAY]
    assert (notes.path / TODAY).read_text("utf-8") == "Mine"


def test_her_headings_above_the_weather_stay_though_we_have_the_same(vale, notes, note):
    hers = "## Home\n\nWe set out.\n\n## Fells\n\nWe got lost.\n\n"
    note.write_text(
        note.read_text("utf-8").replace("<!-- weather-", f"{hers}<!-- weather-"), "utf-8"
    )
    vale.run("config set units both")
    notes.publish()
    text = note.read_text("utf-8")
    assert "°F" in text and f"{hers}<!-- weather-" in text
    assert text.endswith("-->\n")


def test_her_callout_moves_whole_though_we_have_one_of_its_lines():
    ours = WeatherNote({}, [passage("# Today", "", "> [!quote]", ">", "> Credit")])
    hers = "> [!note] Ford\n>\n> The ford is out."
    text = note_text(ours, "mark").decode().replace("# Today\n", f"# Today\n\n{hers}\n")
    assert owners_part(text, "mark").below.strip() == hers


@pytest.mark.parametrize("name", [" ^a1b2c3", "\n\n^a1b2c3", "\n^a1b2c3"])
def test_a_line_that_she_links_to_keeps_its_name_and_goes_with_its_region(vale, notes, note, name):
    text = note.read_text("utf-8")
    quoted = next(line for line in text.partition("## Fells")[2].split("\n") if line[:1] == ">")
    note.write_text(text.replace(quoted, f"{quoted}{name}"), "utf-8")
    vale.run("config set units both")
    notes.publish()
    text = note.read_text("utf-8")
    assert text.count(quoted) == 1 and f"{quoted}{name}\n" in text.partition("<!-- end")[0]
    vale.run("region set Fells --secret")
    notes.publish()
    assert quoted not in note.read_text("utf-8")


def test_a_block_name_stays_on_its_own_line_among_lines_that_are_alike():
    lines = "# Today", "- Mud", "- Wind", "- Mud"
    old = note_text(WeatherNote({}, [passage(*lines)]), "mark").decode()
    old = old.replace("Today\n", "Today ^top\n").replace("Wind\n- Mud", "Wind\n- Mud ^second")
    new = note_text(WeatherNote({}, [passage(*lines, "- Mud")]), "mark", old).decode()
    assert "# Today ^top\n- Mud\n- Wind\n- Mud ^second\n- Mud\n" in new


def test_a_change_of_land_changes_no_past_day(vale, notes, note):
    before, month = note.read_bytes(), vale.json("calendar show December --region Fells")["days"]
    vale.run("region set Fells --tables tropical")
    notes.publish()
    assert note.read_bytes() == before
    assert vale.json("calendar show December --region Fells")["days"][-1] == month[-1]
