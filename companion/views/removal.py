"""What is said when a campaign or a region is gone."""

from pathlib import Path

from companion.messages import _
from companion.page import Line, Page


def removed_page(sentence: str, backup: Path) -> Page:
    yield Line(sentence)
    yield Line(
        _("To go back to this moment: companion backup --restore {backup}", backup=backup.name)
    )
