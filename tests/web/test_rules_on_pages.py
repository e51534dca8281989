import pytest


@pytest.mark.parametrize(("role", "path"), [("players", ""), ("gm", ""), ("gm", "prep")])
def test_pages_give_the_rules_as_text(user, table, role, path):
    user.write("systems/own.toml", "[[all]]\ntext = 'Save <b>or</b> shiver.'")
    user.run("config set system own")
    assert "Save &lt;b&gt;or&lt;/b&gt; shiver." in table.get(role, path).text
