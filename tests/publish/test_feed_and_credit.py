"""What published files need once they are away from the site: whole links, and a licence notice."""

from xml.etree import ElementTree

import pytest

ATOM = "{http://www.w3.org/2005/Atom}"
SYSTEM = 'credit = """\n<Ours> & *theirs*\n\nUnder a\nlicence"""\n[[sky]]\ntext = "Roll twice."\n'


def feed(site):
    return ElementTree.fromstring((site.path / "feed.xml").read_bytes())


def links(site):
    return [link.get("href") for link in feed(site).iter(f"{ATOM}link")]


def test_the_feeds_links_follow_the_sites_address(site):
    site.user.run("config set public_url https://gm.example.org")
    site.publish()
    relative = links(site)
    assert relative[:2] == ["feed.xml", "index.html"]
    site.user.run("config set site_url https://example.org/vale")
    assert site.publish()["written"] == 1
    assert links(site) == [f"https://example.org/vale/{each}" for each in relative]
    site.user.run("config unset site_url")
    site.publish()
    assert links(site) == relative


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Example.org ", "https://example.org/"),
        ("http://nas:8080/wetter für alle/", "http://nas:8080/wetter%20f%C3%BCr%20alle/"),
        ("HTTPS://example.org/players/vale/index.html#day-3", "https://example.org/players/vale/"),
        ("example.org/feed.xml", "https://example.org/"),
    ],
)
def test_an_address_is_taken_as_people_copy_it(vale, typed, kept):
    vale.run(f"config set site_url '{typed}'")
    assert vale.json("config get site_url") == {"site_url": kept}


def test_a_secret_or_a_mistake_is_no_address(vale):
    ours = vale.json("serve links")
    secrets = [
        ours["gm"],
        ours["players"] + "panel",
        ours["race"],
        "me:pw@example.org",
        "a.org?k=1",
    ]
    for typed in secrets:
        assert "may hold a secret" in vale.refused(f"config set site_url '{typed}'")
    for typed in (
        "my site",
        "file:///site",
        "javascript:alert(1)",
        "C:/site",
        "/var/www",
        "./site",
    ):
        assert "not a web address" in vale.refused(f"config set site_url '{typed}'")
    assert vale.json("config get site_url") == {"site_url": ""}


@pytest.fixture
def with_rules(vale):
    vale.write("systems/ours.toml", SYSTEM)
    vale.run("config set system ours")


def test_the_feed_and_its_entries_carry_the_notice(site, with_rules):
    site.publish()
    notice = "<Ours> & *theirs* Under a licence"
    assert feed(site).findtext(f"{ATOM}rights") == notice
    entries = ["".join(each.itertext()) for each in feed(site).iter(f"{ATOM}entry")]
    assert entries and all("Roll twice." in each and notice in each for each in entries)


def test_a_note_has_the_notice_while_it_has_a_rule(notes, with_rules):
    notes.publish()
    assert all(b"> Under a licence" in text for text in notes.files().values())
    assert r"\*theirs\*" in notes.text()
    notes.user.run("config set system none")
    notes.publish()
    assert "licence" not in notes.text()
