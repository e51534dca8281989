"""Words a message for a page: each remedy is a link to its control, and all else is escaped."""

from collections.abc import Callable

from markupsafe import Markup, escape

from companion.markup.controls import CONTROLS, Control
from companion.messages import Offer, Text, fill, parts, worded
from companion.text import plain

Reach = Callable[[Control], str | None]  # a control's address, if this visitor can go there


def nowhere(control: Control) -> None:
    return None


def as_words(text: Text) -> str:
    """Calls each remedy by the name of its control, where there can be no link."""
    return plain(worded(text, _label))


def as_html(text: Text, reach: Reach = nowhere) -> Markup:
    def shown(part: str | Offer) -> Markup:
        if isinstance(part, str):
            return escape(plain(part))
        address, label = reach(CONTROLS[part.remedy]), plain(_label(part))
        link = Markup('<a class="remedy" href="{}">{}</a>')
        return link.format(address, label) if address else escape(label)

    return Markup().join(map(shown, parts(text)))


def _label(offer: Offer) -> str:
    return fill(CONTROLS[offer.remedy].label.translated(), offer.values)
