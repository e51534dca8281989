"""Finds the text in a workbook that cannot be seen, such as white letters on a white cell."""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

_WHITE, _BLACK = "FFFFFF", "000000"
# Excel has several names for each of these two. Any other colour is only ever equal to itself.
_NAMED = {
    ("theme", "0"): _WHITE,
    ("theme", "1"): _BLACK,
    **{("indexed", index): _WHITE for index in ("1", "9")},
    **{("indexed", index): _BLACK for index in ("0", "8")},
}


class CellLook(NamedTuple):
    ink: str
    paper: str
    hides_text: bool = False  # by its number format, such as ;;;

    def shown(self, runs: Iterable[tuple[str, str | None]]) -> str | None:
        """Gives what can be seen of a cell, unless all of it can. A run may have its own ink."""
        inked = [(text, ink or self.ink) for text, ink in runs]
        seen = [text for text, ink in inked if ink != self.paper and not self.hides_text]
        return "".join(seen) if len(seen) < len(inked) else None


class XlsxLooks:
    def __init__(self, styles: Element, strings: Element) -> None:
        inks = [_colour(font.find("color")) or _BLACK for font in styles.iterfind("fonts/font")]
        papers = [
            _colour(fill.find("patternFill[@patternType='solid']/fgColor")) or _WHITE
            for fill in styles.iterfind("fills/fill")
        ]
        blank = {  # the fourth part of a number format is for text
            each.get("numFmtId")
            for each in styles.iterfind("numFmts/numFmt")
            if each.get("formatCode", "").split(";")[3:] in ([""], ['""'])
        }
        self._strings = strings.findall("si")
        self._looks = {
            str(number): CellLook(
                inks[int(each.get("fontId", 0))],
                papers[int(each.get("fillId", 0))],
                each.get("numFmtId") in blank,
            )
            for number, each in enumerate(styles.iterfind("cellXfs/xf"))
        }

    def shown(self, cell: Element) -> str | None:
        text = cell.find("is")
        if cell.get("t") == "s" and (index := cell.findtext("v")):
            text = self._strings[int(index)]
        runs = [
            (run.findtext("t", ""), _ink_of(run))
            for run in (() if text is None else text.iterfind("r"))
        ]
        look = self._looks.get(cell.get("s", "0"), CellLook(_BLACK, _WHITE))
        return look.shown(runs or [("", None)])


def _ink_of(run: Element) -> str | None:
    """Gives a run's colour. One with no font of its own has that of its cell."""
    return None if run.find("rPr") is None else _colour(run.find("rPr/color")) or _BLACK


def _colour(colour: Element | None) -> str:
    """Names a colour. An automatic one has no name."""
    keys = {} if colour is None else colour.attrib
    for kind in ("theme", "rgb", "indexed"):
        if value := keys.get(kind):
            name = value[-6:].upper() if kind == "rgb" else _NAMED.get((kind, value), kind + value)
            tint = float(keys.get("tint", 0))
            return f"{name} {tint:.2f}" if tint else name
    return ""


class OdsLooks:
    def __init__(self, parts: Iterable[Element]) -> None:
        styles = [each for part in parts for each in part.iter() if each.get("name")]
        self._styles = {each.get("name"): each for each in styles if each.tag == "style"}
        self._blank = {
            each.get("name")
            for each in styles
            if each.tag == "text-style" and each.find("text-content") is None
        }

    def shown(self, cell: Element, usual_style: str | None) -> str | None:
        style = cell.get("style-name", usual_style)
        paper = self._value(style, "table-cell-properties", "background-color")
        look = CellLook(
            # With no colour of its own, the text takes one that stands out.
            self._value(style, "text-properties", "color").upper(),
            paper.upper() if paper.startswith("#") else f"#{_WHITE}",
            self._value(style, ".", "data-style-name") in self._blank,
        )
        runs: list[tuple[str, str | None]] = []
        for paragraph in cell.iterfind("p"):
            runs.append((f"\n{paragraph.text or ''}", None))
            for span in paragraph:
                ink = self._value(span.get("style-name"), "text-properties", "color").upper()
                runs += [("".join(span.itertext()) or " ", ink), (span.tail or "", None)]
        return look.shown(runs)

    def _value(self, name: str | None, part: str, key: str) -> str:
        """Looks a property up in a style, and then in those from which it inherits."""
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            if (found := self._styles[name].find(f"{part}[@{key}]")) is not None:
                return found.attrib[key]
            name = self._styles[name].get("parent-style-name")
        return ""
