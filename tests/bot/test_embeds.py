from hypothesis import given
from hypothesis import strategies as st

from companion.bot.embeds import embed, length, page_answer, size
from companion.page import Grid, Line, Link, Title

texts = st.builds(
    lambda text, times: text * times, st.text("a *@\n🌧я", max_size=8), st.integers(0, 900)
)
several = st.lists(texts, max_size=30)


def assert_within_limits(made, room=6000):
    assert size(made) <= room
    assert max(length(made.title), length(made.author.name or "")) <= 256
    assert length(made.description) <= 4096 and len(made.fields) <= 25
    assert all(0 < length(field.value) <= 1024 for field in made.fields)


@given(texts, several, several, st.sampled_from([2000, 3000, 6000]))
def test_any_weather_keeps_to_discords_limits(text, facts, rules, room):
    facts = [("Wind", each) for each in facts]
    given = {"facts": facts, "lists": [("Rules", rules)], "author": text, "footer": text}
    assert_within_limits(embed(text, [Line(text)], room=room, **given), room)


@given(texts, several)
def test_any_page_keeps_to_them_and_to_its_credit(title, lines):
    page = [Title(title), *map(Line, lines), Grid((), [[title, title]]), Link("By", "https://a.b")]
    for [made] in page_answer(page, title):
        assert_within_limits(made)
        assert made.description.endswith("[By](https://a.b)")


def test_long_rules_go_on_in_another_field():
    rules = [f"Rule {number} {'word ' * 60}".strip() for number in range(8)]
    fields = embed("Fog", lists=[("Rules", rules)]).fields
    assert "\n".join(field.value for field in fields).split("\n") == [f"- {r}" for r in rules]


def test_text_stays_text():
    made = embed("**Fog**", [Line("[a](https://a.b) ||b||\n# <@1>")])
    assert made.title == r"\*\*Fog\*\*"
    assert made.description == r"\[a\](https://a.b) \|\|b\|\| \# \<\@1\>"
