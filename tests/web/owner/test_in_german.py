"""The set-up pages in another language."""

import re


def test_sizes_are_written_as_the_language_writes_them(owner, user):
    """In German, 1,000 MB would be one megabyte."""
    user.run("config set language de")
    user.run("backup")
    page = owner.get("backups").text
    assert re.search(r"Bis zu 1000\sMB", page)
    assert re.search(r"· \d+,\d\sMB", page)
    assert re.search(r"\d,\d\sGB frei", user.attempt("doctor --offline").stdout)


def test_a_land_that_is_spelled_as_in_english_still_has_its_title(owner, user):
    user.run("config set language de")
    assert "<b>Steppe</b>" in owner.get("tables").text
