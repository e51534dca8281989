"""What `doctor` found."""

from itertools import groupby
from typing import Literal, NamedTuple

from companion.text import counted
from companion.views.page import GAP, Line, Page

_MARKS = {"ok": ("", ""), "note": ("Note: ", "yellow"), "problem": ("PROBLEM: ", "red")}


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str
    topic: str = ""


def problems(findings: list[Finding]) -> int:
    return sum(finding.level == "problem" for finding in findings)


def doctor_json(findings: list[Finding]) -> dict[str, object]:
    return {"healthy": not problems(findings), "findings": [each._asdict() for each in findings]}


def doctor_page(findings: list[Finding]) -> Page:
    for topic, about in groupby(findings, lambda finding: finding.topic):
        for number, (level, text, _) in enumerate(about):
            mark, style = _MARKS[level]
            yield Line(mark + text, "" if number else topic[0].upper() + topic[1:], style)
    yield GAP
    found = problems(findings)
    yield Line(f"{counted(found, 'problem')} to mend." if found else "Nothing is wrong.")
