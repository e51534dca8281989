"""Extracts every message into the templates, and brings the bundled catalogues into line.

    python -m companion.languages.update

It is for maintainers, and the wheel leaves it out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache

import polib

from companion.bot.localizations import slash_command_words
from companion.language import ENGLISH
from companion.languages.catalogue import BUNDLED
from companion.languages.extraction import Occurrence, in_source
from companion.languages.land_words import land_words
from companion.languages.names import LANGUAGES
from companion.languages.own_template import PARTS, blank_entry, headers, po_text
from companion.tables.voice.air_phrases import AIR
from companion.tables.voice.sky_phrases import SKY

WHOLLY_TRANSLATED = ("de", "es", "fr")  # the others need not have the GM's part
NOTICE = "These translations are model-made, and have not been checked by native speakers."

# A message is the players' unless every file that has it is listed here, so that a new file's
# messages are asked of every language. tests/messages plays the players' side without this part.
GMS_FILES = """
    cli/* daemon/* health/* service/* portability/* store/* sky/* systems/file.py model/*
    files.py home.py locks.py settings.py languages/* notify/*
    bot/client.py bot/connection.py bot/gm_answers.py bot/naming.py bot/pages.py bot/pinned.py
    bot/setup.py bot/token.py
    calendars/importers/* calendars/file.py calendars/season_changes.py calendars/season_edits.py
    calendars/validate.py
    campaign/edits/* campaign/setup/* campaign/engine/calendar_edits.py campaign/engine/catch_up.py
    campaign/engine/dice.py campaign/engine/own_throw.py campaign/engine/parties.py
    campaign/engine/walk.py campaign/engine/weirdness.py tables/climate/months.py publish/pages.py
    campaign/engine/trust.py campaign/reports/prep.py campaign/reports/sky.py
    campaign/reports/what_if.py
    markup/controls.py markup/templates/owner/* markup/templates/gm* markup/templates/prep.html
    markup/templates/docs.html
    publish/default_folders.py publish/publisher.py publish/upkeep.py
    rallyman/board_file.py
    tables/reading/* tables/climate/figures_file.py tables/advice.py tables/blanks.py
    tables/corrections.py tables/dice_checks.py tables/dice_form.py tables/dice_text.py
    tables/form.py tables/gm_notes.py tables/starter.py
    views/calendar.py views/clock.py views/daemon.py views/data.py views/doctor.py views/explain.py
    views/edits.py views/inputs.py views/move.py views/notify.py views/own_throws.py
    views/parties.py
    views/setup.py views/sky*.py views/stored_copies.py views/table_summary.py
    views/tables.py views/undo.py views/what_if.py
    web/owner/* web/field_meanings.py web/gm_*.py web/host.py web/lan.py web/links.py
    web/openapi.py web/parties.py web/regions.py web/server.py web/town_fields.py
"""


@dataclass
class Phrase:
    """A message as translators get it."""

    context: str | None
    english: str
    many: str | None
    comments: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    @property
    def part(self) -> str:
        patterns = GMS_FILES.split()
        files = [file for file in self.files if not any(fnmatch(file, gms) for gms in patterns)]
        if not files:
            return "gm"
        if files == ["config"]:
            return "lands"
        return "voice" if all(fnmatch(file, "tables/voice/*") for file in files) else "players"

    def entry(self) -> polib.POEntry:
        return polib.POEntry(
            msgctxt=self.context,
            msgid=self.english,
            msgid_plural=self.many or "",
            comment="\n".join(self.comments),
        )


@cache
def phrases() -> list[Phrase]:
    """Lists every message once, in the order of the files."""
    merged: dict[tuple[str | None, str], Phrase] = {}
    for each in _occurrences():
        new = Phrase(each.context, each.english, each.many)
        phrase = merged.setdefault((each.context, each.english), new)
        if phrase.many != each.many:
            raise ValueError(f"{each.english!r} has two plurals, or one and none; reword one.")
        if each.comment and each.comment not in phrase.comments:
            phrase.comments.append(each.comment)
        if each.file not in phrase.files:
            phrase.files.append(each.file)
    return list(merged.values())


def _occurrences() -> Iterator[Occurrence]:
    yield from in_source()
    for place, occasions in {"First": SKY, "Second": AIR}.items():
        for occasion, sentences in occasions.items():
            comment = f"{place} sentence, for this weather: {occasion}."
            for sentence in sentences:
                yield Occurrence("tables/voice/", sentence.template, comment=comment)
    for file, words in {"bot/commands.py": slash_command_words(), "config": land_words()}.items():
        for context, english, comment in words:
            yield Occurrence(file, english, context, comment=comment)


def template(part: str) -> polib.POFile:
    file = polib.POFile()
    file.metadata = headers(ENGLISH)
    file.extend(blank_entry(each.entry(), ENGLISH) for each in phrases() if each.part == part)
    return file


def translations(language: str) -> dict[str, polib.POEntry]:
    """Gives a language's entries from all its parts, since a message may move between them."""
    files = [polib.pofile(str(path)) for path in sorted((BUNDLED / language).glob("*.po"))]
    return {entry.msgid_with_context: entry for file in files for entry in file}


def write_language(language: str, known: dict[str, polib.POEntry]) -> None:
    """Writes each part in the template's order, and drops the messages that are gone."""
    (BUNDLED / language).mkdir(exist_ok=True)
    for part in PARTS:
        file = polib.POFile()
        file.header, file.metadata = NOTICE, headers(language)
        for wanted in template(part):
            entry, old = blank_entry(wanted, language), known.get(wanted.msgid_with_context)
            if old and old.msgid_plural == entry.msgid_plural:
                entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
                entry.tcomment, entry.flags = old.tcomment, old.flags
            if entry.translated() or part != "gm" or language in WHOLLY_TRANSLATED:
                file.append(entry)
        if file:
            (BUNDLED / language / f"{part}.po").write_bytes(po_text(file).encode())
        else:
            (BUNDLED / language / f"{part}.po").unlink(missing_ok=True)


def main() -> None:
    (BUNDLED / "templates").mkdir(exist_ok=True)
    for part in PARTS:
        (BUNDLED / "templates" / f"{part}.pot").write_bytes(po_text(template(part)).encode())
    for language in sorted(LANGUAGES.keys() - {ENGLISH}):
        write_language(language, translations(language))
        lacking = sum(not entry.translated() for entry in translations(language).values())
        print(f"{language}: {lacking} to translate")


if __name__ == "__main__":
    main()
