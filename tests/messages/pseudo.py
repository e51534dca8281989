"""A made-up language, in which every message is written in Cyrillic letters.

Its catalogue is extracted as a translator's would be, so a Latin word that is left in the output
is either the user's own or has escaped gettext.
"""

import re
import string
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

import companion
from companion.language import DOMAIN

CODE = "uk"  # it has three plurals
SOURCE = Path(companion.__file__).parent
ERRORS = ("CompanionError", "Overtaken", "Declined", "Busy", "Damaged")
KEYWORDS = {"_n": (1, 2), "plural": (1, 2), **dict.fromkeys(("_", "Message", *ERRORS))}
FILES = [("**.py", "python"), ("**.html", "jinja2"), ("**.xml", "jinja2")]
PLURAL_MARKS = "①②⑤"

_CYRILLIC = "абвгдежзийклмнопрстуфхцчшщ"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())


def translated(template):
    return re.sub(
        r"(\{\w+(?::,)?\})|[A-Za-z]", lambda m: m[1] or m[0].translate(_LETTERS), template
    )


@cache
def templates():
    """Every message, as a template or a pair of them."""
    found = extract_from_dir(SOURCE, FILES, {"**.html": {"silent": "false"}}, KEYWORDS)
    return {message for _, _, message, _, _ in found}


def write_catalogue(folder):
    catalogue = Catalog(CODE)
    for message in templates():
        if isinstance(message, tuple):
            catalogue.add(message, [translated(message[1]) + mark for mark in PLURAL_MARKS])
        else:
            catalogue.add(message, translated(message))
    file = folder / CODE / "LC_MESSAGES" / f"{DOMAIN}.mo"
    file.parent.mkdir(parents=True)
    with file.open("wb") as opened:
        write_mo(opened, catalogue)
