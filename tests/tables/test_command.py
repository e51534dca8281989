import re

import pytest

from companion.campaign.setup.table_installs import adopt
from companion.errors import CompanionError
from companion.home import bundled

NAMES = ["Gale", "Rain", "Mizzle", "Cloud", "Breeze", "Sun", "Dust", "Glare"]
FEN = f"[wet]\nrows = {NAMES}\nweird = {[f'Odd {name}' for name in NAMES]}\n"


@pytest.fixture
def fen(tmp_path):
    path = tmp_path / "The Fen.toml"
    path.write_text(FEN, "utf-8")
    return path


def own_files(user):
    return sorted(path.name for path in (user.folder / "tables").glob("*"))


def test_the_list_has_bundled_sets_and_your_own_even_when_one_is_broken(user):
    user.run("tables new fen")
    (user.folder / "tables" / "bad.toml").write_text("[", "utf-8")
    sets = {each["name"]: each for each in user.json("tables list")}
    assert sets["tropical"]["seasons"] == ["wet", "dry"] and not sets["tropical"]["own"]
    assert sets["fen"]["own"]
    assert "not valid TOML" in sets["bad"]["error"]
    assert "Cannot be read" in user.run("tables")


def test_the_list_says_of_the_bundled_sets_what_a_full_check_does(user):
    assert user.json("tables list") == user.json("tables check")


def test_show_gives_one_season_in_full_in_the_readers_units(user):
    user.home.settings.write_text('units = "imperial"', "utf-8")
    page = user.run("tables show Tropical --season Summer")
    assert "68 to 75 °F" in page and "Rumour" in page and "Furnace Days" not in page
    assert max(map(len, page.splitlines())) <= 80
    assert "| 3 | Monsoon Deluge |" in user.run("tables show tropical --markdown")
    assert "choose wet or dry" in user.refused("tables show tropical --season mud")


def test_show_with_no_name_gives_the_campaigns_set(user):
    assert user.json("tables show")["name"] == "Temperate"
    user.run("init Isles --tables tropical")
    assert user.json("tables show")["name"] == "Tropical"
    assert "no campaign 'Moon'" in user.refused("--campaign Moon tables show")


@pytest.mark.parametrize("form", ["", "--csv"])
def test_a_copy_holds_all_of_its_source(user, form):
    user.run(f"tables new isles --from tropical {form}")
    assert user.json("tables show isles")["tables"] == user.json("tables show tropical")["tables"]


def test_the_starters_example_works_once_uncommented(user):
    user.run("tables new fen")
    path = user.folder / "tables" / "fen.toml"
    path.write_text(re.sub(r"(?m)^# (?=\[|\w+ = )", "", path.read_text("utf-8")), "utf-8")
    assert user.json("tables show fen")["tables"][0]["mundane"][0]["after"]["days"] == 3


def test_new_never_overwrites(user):
    user.run("tables new fen")
    assert "already exists" in user.refused("tables new FEN --csv")
    assert "letters or digits" in user.refused("tables new ../")
    assert own_files(user) == ["fen.toml"]


def test_new_under_a_bundled_name_changes_no_weather(user):
    before = user.json("tables show tropical")["tables"]
    assert "takes the place of the bundled" in user.run("tables new tropical")
    assert user.json("tables show tropical")["tables"] == before


def test_check_warns_of_contradictions_without_failing(user, fen):
    fen.write_text(
        f"[wet]\nrows = {NAMES}\n3 = {{precipitation = 'snow', temperature = 20}}\n"
        "4.temperature = [-8, -2]\n9 = {text = 'Frost glitters.', temperature = 25}",
        "utf-8",
    )
    (report,) = user.json(f"tables check '{fen}'")
    assert [warning.split(";")[0].split(", so")[0] for warning in report["warnings"]] == [
        "wet, row 3: snow is unlikely at 20 °C",
        "wet, row 4: rain is unlikely at -8 to -2 °C",
        "wet, row 9: the word 'frost' is unlikely at 25 °C",
        "wet, row 4: it is colder than row 3",
        "wet: there is no weird version for any row",
    ]


def test_check_fails_when_any_set_cannot_be_used(user):
    user.run("tables new fen")
    (user.folder / "tables" / "fen.toml").write_text(FEN + "5.temperature = 'mild'", "utf-8")
    assert "wet, row 5" in user.refused("tables check fen")
    everything = user.attempt("tables check")
    assert everything.exit_code == 1 and "temperate: 4 seasons, no faults" in everything.stdout


def test_add_replaces_other_tables_only_when_told_to(user, fen):
    user.run("tables new the-fen --csv")
    assert "--replace" in user.refused(f"tables add '{fen}'")
    assert own_files(user) == ["the-fen.csv"]
    user.run(f"tables add '{fen}' --replace")
    assert own_files(user) == ["the-fen.toml"]


def test_add_leaves_the_bundled_file_alone(user, fen):
    file = fen.rename(fen.with_name("temperate.toml"))
    assert "--replace" in user.refused(f"tables add {file}")
    user.run(f"tables add {file} --replace")
    assert user.json("tables show temperate")["tables"][0]["season"] == "wet"
    assert (bundled("config") / "tables" / "temperate.toml").exists()


def test_a_broken_file_is_not_installed(user, fen):
    fen.write_text("[wet]", "utf-8")
    assert "missing" in user.refused(f"tables add '{fen}'")
    assert own_files(user) == []


def test_a_region_adopts_a_name_or_a_file_any_number_of_times(user, fen):
    app = user.app()
    assert adopt(app, "TROPICAL").name == "tropical"
    assert (
        adopt(app, str(fen)).name
        == adopt(app, str(fen)).name
        == adopt(app, "The Fen").name
        == "the-fen"
    )
    with pytest.raises(CompanionError, match="not among the tables"):
        adopt(app, "moon")
