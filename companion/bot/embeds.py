"""Makes embeds that keep to Discord's limits. Only this module adds Discord's markup."""

from collections.abc import Iterable, Iterator, Sequence

from discord import Embed

from companion.bot.wording import for_discord
from companion.messages import Message, Text
from companion.page import Block, Drawing, Grid, Line, Link, Page, Title, escaped
from companion.text import plain

# Discord's limits.
LONGEST_MESSAGE = 6000  # all its embeds together
LONGEST_TITLE = 256
LONGEST_DESCRIPTION = 4096
LONGEST_FIELD = 1024
MOST_FIELDS = 25

MOST_MESSAGES = 4  # in one answer
SLATE = 0x6B7F99
_LONGEST_FOOTER = 400
_CUT_SHORT = Message("There is more than fits here; ask for one region, or for fewer days.")


Answer = list[list[Embed]]  # messages, each of some embeds


def embed(
    title: Text,
    lines: Iterable[Line] = (),
    *,
    facts: Iterable[tuple[str, str]] = (),
    lists: Iterable[tuple[str, Sequence[str]]] = (),
    author: str = "",
    footer: Text = "",
    colour: int = SLATE,
    room: int = LONGEST_MESSAGE,
) -> Embed:
    """Makes an embed with facts side by side and lists below. What outgrows `room` is cut off.

    `author` and `footer` are shown as plain text, and the rest as Markdown.
    """
    title = _clipped(escaped(title), LONGEST_TITLE)
    author, footer = (
        _clipped(plain(author), LONGEST_TITLE),
        _clipped(plain(footer), _LONGEST_FOOTER),
    )
    room -= length(title + author + footer)
    description = _clipped("\n".join(map(_line, lines)), min(room, LONGEST_DESCRIPTION))
    room -= length(description)
    made = Embed(title=title, description=description, colour=colour)
    if author:
        made.set_author(name=author)
    if footer:
        made.set_footer(text=footer)
    fields = [(name, escaped(text), True) for name, text in facts if text.strip()]
    for name, items in lists:
        bullets = (f"- {escaped(item)}" for item in items)
        fields += [(name, text, False) for text in _packed(bullets, LONGEST_FIELD)]
    for name, text, inline in fields[:MOST_FIELDS]:
        room -= length(name)
        if room <= 0:
            break
        value = _clipped(text, min(room, LONGEST_FIELD))
        made.add_field(name=name, value=value, inline=inline)
        room -= length(value)
    return made


def page_answer(page: Page, author: str = "") -> Answer:
    """Lays a page out as messages. Its links are credits, so they end each message."""
    blocks = list(page)
    title: Text = ""
    if isinstance(blocks[0], Title):
        title, blocks = blocks[0].text, blocks[1:]
    links = [f"[{escaped(each.text)}]({each.url})" for each in blocks if isinstance(each, Link)]
    lines = (line for block in blocks for line in _lines(block))
    texts = list(_packed(lines, LONGEST_DESCRIPTION - length("\n".join(["", *links]))))
    footer = _CUT_SHORT if len(texts) > MOST_MESSAGES else ""
    messages = []
    for text in texts[:MOST_MESSAGES] or [""]:
        made = embed(title, author=author, footer=footer)
        made.description = "\n".join([text, *links])
        messages.append([made])
    return messages


def notice(words: Text) -> Embed:
    return embed("", [Line(words)])


def size(made: Embed) -> int:
    """Counts all of an embed's text, by `length`."""
    texts = [made.title, made.description, made.author.name, made.footer.text]
    texts += [text for field in made.fields for text in (field.name, field.value)]
    return sum(length(text) for text in texts if text)


def length(text: str) -> int:
    """Counts text in UTF-16 units, which is never less than Discord's count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def _packed(lines: Iterable[str], most: int) -> Iterator[str]:
    """Packs whole lines into as few texts as will hold them."""
    text = ""
    for line in (_clipped(each, most) for each in lines):
        if text and length(text) + 1 + length(line) > most:
            yield text
            text = ""
        text = f"{text}\n{line}" if text else line
    if text:
        yield text


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Title(text):
            yield _line(Line(label=text))
        case Line():
            yield _line(block)
        case Drawing(lines):
            yield from map(escaped, lines)
        case Grid(_, rows):  # Discord has no tables
            for first, *rest in rows:
                yield _line(
                    Line(" · ".join(filter(None, (str(cell).strip() for cell in rest))), first)
                )


def _line(line: Line) -> str:
    label, text = escaped(line.label or ""), escaped(for_discord(line.text))
    return f"**{label}** {text}".rstrip() if label else text
