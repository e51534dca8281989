from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.record import full_days, slots


def modifiers(checks):
    return {check["real_date"][-2:]: check["modifier"] for check in checks[1:]}


def test_an_override_changes_exactly_its_own_dates(live):
    live.run("override set --modifier -2 --from '27 June' --until 2021-06-28")
    live.wait(days=4)
    assert modifiers(live.json("log")) == {"26": 0, "27": -2, "28": -2, "29": 0}


def test_an_override_says_that_checks_already_made_stay(live):
    live.wait(hours=12)
    before = live.json("log")
    assert "2 checks already made" in live.run("override set --modifier 1")
    assert live.json("log") == before


def test_overrides_combine_field_by_field_and_a_regions_own_wins(table):
    table.run("region add Peaks")
    table.run("override set --modifier -1 --region peaks")
    table.run("override set --modifier 1 --weird")
    table.run("override set --modifier 2")
    inputs = [(c["modifier"], c["weird_day"], c["source"]) for c in table.json("next")]
    assert inputs == [(2, True, "override"), (-1, True, "override")]


def test_clearing_some_dates_leaves_the_rest_of_an_override(live):
    live.run("override set --modifier 1 --until 2021-06-29")
    live.run("override clear --from tomorrow --until tomorrow")
    spans = [(each["from"], each["until"]) for each in live.json("override list")]
    assert spans == [("2021-06-26", "2021-06-26"), ("2021-06-28", "2021-06-29")]
    live.run("override clear")
    assert live.json("override list") == []


def test_a_pin_replaces_the_latest_check_and_the_walk_goes_on_from_there(table):
    table.run("advance 0d --period dusk")
    table.run("pin 'heat MIRAGE'")
    record = table.json("log")
    assert slots(record)[1:] == full_days(1)
    assert (record[-1]["row"], record[-1]["weird"]) == (9, True)
    assert table.json("next --roll 3")[0]["row"] == 8


def test_a_future_pin_waits_for_its_date_on_either_cadence(table):
    table.run("pin 3 --date '30 June' --period dusk")
    assert slots(table.json("log")) == [(0, "start")]
    assert [pin["date"] for pin in table.json("pin --list")] == ["30 June 2021"]
    for advance in "advance 4d --period dusk", "advance 4d --downtime":
        last = table.json(advance)[-1]
        assert (last["row"], last["rolls"]) == (3, [])
        table.run("undo")


def test_a_reroll_has_a_new_die_and_any_new_override(table):
    table.run("next")
    table.wait(days=7)
    table.run("override set --modifier 2")
    rerolls = [table.json("reroll")[0] for _ in range(6)]
    assert {(check["period"], check["modifier"]) for check in rerolls} == {("dawn", 2)}
    assert len({check["rolls"][0] for check in rerolls}) > 2
    assert len(table.json("log")) == 2


def test_a_reroll_gives_back_the_boost_that_its_check_spent(table):
    table.run("override set --weird")
    table.run("next --roll 1")
    assert table.json("reroll --roll 2")[0]["why"] == "boost"


ACTIONS = [
    "next",
    "advance 2d",
    "advance 3d --downtime",
    "reroll",
    "reroll --region Peaks",
    "pin 4 --weird",
    "pin 9 --date '30 August'",
    "override set --modifier 2 --weird",
    "override set --not-weird --region Peaks",
]


@settings(max_examples=15)
@given(st.sampled_from(["live", "table"]), st.lists(st.sampled_from(ACTIONS), max_size=6))
def test_undo_takes_back_each_action_whole(new_user, clock, actions):
    user = new_user()
    user.run(f"init Undo --clock {clock} --seed s")
    user.run("region add Peaks")

    def state():
        return [user.json(command) for command in ("log", "pin", "override", "clock")]

    states = []
    for action in actions:
        states.append(state())
        user.run(action)
    for before in reversed(states):
        user.run("undo")
        assert state() == before
    assert "nothing to undo" in user.refused("undo")


def test_undo_refuses_once_the_live_clock_has_built_on_an_action(live):
    live.run("override set --modifier 2")
    live.wait(hours=6)
    assert "override set" in live.refused("undo")
    assert len(live.json("override list")) == 1


def test_undo_refuses_days_played_ahead_that_players_have_seen(live):
    live.run("advance 5d")
    live.wait(days=1)
    assert "reroll" in live.refused("undo")


def test_undo_restarts_a_region_that_was_added_after_the_action(table):
    table.run("next")
    table.run("advance 5d")
    table.run("region add Peaks --row 4")
    table.run("undo")
    peaks = table.json("log --region Peaks")
    assert slots(peaks) == [(0, "start"), (0, "dawn")]
    assert peaks[0]["row"] == 4
