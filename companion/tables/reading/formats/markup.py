"""The words in a piece of Markdown or HTML, without the markup."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from companion.tables.reading.fields import LONGEST_TEXT

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LONGEST = 5 * LONGEST_TEXT  # no field can hold more, so it is left as it is to be refused


def from_markdown(text: str) -> str:
    if len(text) > _LONGEST or not re.search(r"[*_`~\[<&\\=]", text):
        return text.strip()
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", text)  # Obsidian's links
    text = re.sub(r"`dice: ?([^`]*)`|==([^=]+)==", r"\1\2", text)
    return from_html(_markdown().renderInline(text))


def from_html(text: str) -> str:
    if len(text) > _LONGEST:
        return text
    # A name in bold is often all that sets it off from its description.
    text = re.sub(r"^((?:<p>)?<(?:b|strong)>[^<]*\w)</(?:b|strong)> ?(?=[A-Z])", r"\1: ", text)
    text = re.sub(r"(?i)<br ?/?>|</(?:p|div|li|summary|h\d)>", "\n", text)
    text = html.unescape(re.sub(r"</?[a-zA-Z!][^<>]*>", "", text))
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("strikethrough")
