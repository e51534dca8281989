def test_posts_carry_the_rules_and_a_new_system_or_unit_corrects_nothing(table, receiver, tick):
    table.write("systems/own.toml", "[[all]]\ntext = 'Save or shiver.'")
    table.run(f"notify add {receiver.url}")
    table.run("next")
    tick(minutes=10)
    assert "Save or shiver" not in "".join(receiver.take())
    for line in "config set system own", "config set units both", "reroll", "undo", "next":
        table.run(line)
    tick(minutes=10)
    [post] = receiver.take()
    assert "Save or shiver." in post and "°F" in post
    assert "Correction" not in post


RULE = "Bitter air: save each hour, or shiver."


def with_rule(user, rule):
    user.write("systems/own.toml", f"[[all]]\ntext = '{rule}'")
    user.run("config set system own")


def post_after(user, receiver, *lines):
    for line in (*lines, "notify send"):
        user.run(line)
    [post] = receiver.take()
    return post


def test_a_rule_is_given_once_and_then_named(table, receiver):
    with_rule(table, RULE)
    table.run(f"notify add {receiver.url}")
    first, *rest = (post_after(table, receiver, "next") for _ in range(7))
    assert RULE in first
    for post in rest:
        assert "Rules as before: Bitter air" in post
        assert RULE not in post and "Correction" not in post


def test_a_rule_that_a_target_has_not_had_is_given_in_full(table, new_receiver):
    early, late = new_receiver(), new_receiver()
    table.run(f"notify add {early.url}")
    post_after(table, early, "next")
    with_rule(table, RULE)
    assert RULE in post_after(table, early, "advance 20d")
    assert RULE in post_after(table, early, f"notify add {late.url}", "next") + late.take()[0]
    with_rule(table, "Bitter air: save twice.")
    post = post_after(table, early, "next")
    assert "save twice" in post and "Correction" not in post


def test_a_rule_with_no_name_is_known_by_its_first_words(table, receiver):
    with_rule(table, "Everyone who is out of doors must save each hour, or shiver.")
    table.run(f"notify add {receiver.url}")
    post_after(table, receiver, "next")
    assert "before: Everyone who is out of doors must save…" in post_after(table, receiver, "next")


def test_an_after_effect_is_given_when_it_begins(table, receiver):
    table.run(f"notify add {receiver.url}")
    post_after(table, receiver, "next", "pin 3 --weird")
    begun = post_after(table, receiver, "next", "pin 7")
    [left] = table.json("now")[0]["lingering"]
    later = post_after(table, receiver, "next", "pin 7")
    assert left["effect"] in begun
    assert f"Still in effect: {left['name']} (" in later and left["effect"] not in later


def test_days_played_again_correct_nothing_however_their_rules_were_given(table, receiver):
    with_rule(table, RULE)
    table.run(f"notify add {receiver.url}")
    post_after(table, receiver, "next")
    post_after(table, receiver, "advance 3d")
    with_rule(table, "Thin air: rest often.")
    table.run("undo")
    table.run("undo")
    table.run("next")
    table.run("advance 3d")
    assert table.json("notify send")["sent"] == 0


def test_the_licence_notice_comes_first_then_monthly_and_with_a_new_system(table, receiver):
    table.run("config set system 5e")
    table.run(f"notify add {receiver.url}")
    assert "Creative Commons" in post_after(table, receiver, "next")
    assert "Creative Commons" not in post_after(table, receiver, "next")
    table.wait(days=31)
    assert "Creative Commons" in post_after(table, receiver, "next")
    assert "ORC Notice" in post_after(table, receiver, "config set system pf2e", "next")
    assert "ORC Notice" not in post_after(table, receiver, "next")


def test_a_briefing_carries_the_licence_notice_too(table, receiver):
    table.run("config set system 5e")
    table.run(f"notify add {receiver.url} --every never --briefing 00:00")
    assert "Creative Commons" in post_after(table, receiver)
    table.wait(days=1)
    assert "Creative Commons" not in post_after(table, receiver)


def test_a_licence_notice_that_did_not_arrive_is_still_owed(table, wire):
    table.run("config set system pf2e")
    table.run("notify add discord://123456789012345678/token")
    table.run("next")
    table.run("pin --name Sleet --temperature -30 --text '" + "Sleet falls. " * 70 + "'")
    wire.answers = [(200, {}), (500, {})]
    assert table.attempt("notify send").exit_code == 1
    assert "Reserved Material" not in wire.payloads[0]["content"]
    wire.requests.clear()
    table.run("reroll")
    table.run("notify send")
    assert "Reserved Material" in wire.payloads[-1]["content"]
