"""Fills the templates. They escape every value, and take their phrases from the views."""

from collections.abc import Callable, Iterable
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from companion import page, phrases, real_calendar
from companion.figures import commas, labelled
from companion.language import language_tag
from companion.markup.picture import SPOTS, picture_of
from companion.markup.sentences import as_html, as_words, nowhere
from companion.messages import Message, Text, _n, filled, translated
from companion.rallyman.views import card
from companion.rules import ROWS
from companion.tables.translation import land_title
from companion.text import dotted, plain
from companion.views import ahead, briefing, edits, explain, facts, log, parties, sky, weather

_VIEWS = ahead, briefing, card, edits, explain, log, parties, sky, weather, real_calendar


def query(**values: object) -> str:
    return "?" + urlencode({name: value for name, value in values.items() if value is not None})


def _pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """Makes the options of a list whose values are its words."""
    return [(name, name) for name in names]


def _as_text(value: object) -> object:
    """Takes out the controls that turn the rest of a line around, which escaping leaves in."""
    if isinstance(value, Message):
        return as_words(value)
    return plain(value) if type(value) is str else value


def _in_template(template: str, /, **values: object) -> str:
    """Words a template's own sentence. A value that is markup, such as a link, stays markup."""
    return _filled_in(translated(template), values)


def _in_context(context: str, template: str, /, **values: object) -> str:
    return _filled_in(translated(template, context=context), values)


def _filled_in(template: str, values: dict[str, object]) -> str:
    pieces = [
        _as_text(piece) for words, _, value in filled(template, values) for piece in (words, value)
    ]
    is_markup = any(isinstance(piece, Markup) for piece in pieces)
    return Markup().join(map(escape, pieces)) if is_markup else "".join(map(str, pieces))


@pass_context
def _sentence(context: Context, text: Text) -> Markup:
    return as_html(text, context.get("reach", nowhere))


def _bold(text: Text) -> Markup:
    return Markup("<b>{}</b>").format(as_words(text))


def _anchor(text: Text, address: str, attributes: str = "") -> Markup:
    link = Markup('<a href="{}"{}>{}</a>')
    return link.format(address, Markup(attributes and f" {attributes}"), as_words(text))


_TEMPLATES = Environment(
    loader=PackageLoader("companion.markup"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_as_text,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(percent=page.percent, signed=page.signed, bold=_bold, commas=commas)
_TEMPLATES.globals.update(
    _=_in_template,
    _n=_n,
    _p=_in_context,
    sentence=_sentence,
    anchor=_anchor,
    language=language_tag,
    dotted=dotted,
    labelled=labelled,
    cells=page.cells,
    ROWS=ROWS,
    SPOTS=SPOTS,
    picture_of=picture_of,
    query=query,
    pairs=_pairs,
    land_title=land_title,
    land_pairs=lambda names: [(name, land_title(name)) for name in names],
    facts=facts,
    phrases=phrases,
    TIME_OF_DAY=phrases.TIME_OF_DAY,
    words={view.__name__.rpartition(".")[2]: view for view in _VIEWS},
)


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def macro(template: str, name: str) -> Callable[..., Markup]:
    """Gives one of a template's macros, to be called from Python."""
    found: Callable[..., Markup] = getattr(_TEMPLATES.get_template(template).module, name)
    return found
