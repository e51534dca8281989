"""The language of whoever is being answered, and the gettext catalogue for it.

One daemon serves campaigns in different languages at once, so each command, request, post and
publication says whose it is with `speaking`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path

ENGLISH = "en"
DOMAIN = "companion"
CATALOGUES = Path(__file__).with_name("languages")  # LANGUAGE/LC_MESSAGES/companion.mo

_language: ContextVar[Callable[[], str]] = ContextVar("language", default=lambda: ENGLISH)


@contextmanager
def speaking(language: str | Callable[[], str]) -> Iterator[None]:
    """Words all messages inside in this language.

    A function is asked when the first message is worded, by when the campaign is known.
    """
    token = _language.set((lambda: language) if isinstance(language, str) else cache(language))
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()()


def languages() -> list[str]:
    """Lists English, and each language that has a catalogue."""
    found = CATALOGUES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return [ENGLISH, *sorted(path.parents[1].name for path in found)]


@cache
def catalogue(language: str) -> NullTranslations:
    """Opens a language's catalogue. What it lacks stays English, as does a language with none."""
    if language == ENGLISH:
        return NullTranslations()
    return translation(DOMAIN, CATALOGUES, [language], fallback=True)
