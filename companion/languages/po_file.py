"""Reads `.po` files, checks each phrase, and compiles the sound ones."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from gettext import c2py
from pathlib import Path

import chardet
import polib

from companion.errors import CompanionError
from companion.languages.names import facts_of
from companion.messages import Message, plural
from companion.text import plain

LONGEST_PHRASE = 2000
MOST_PHRASES = 20_000
_NAMED_FAULTS = 3  # for one file; the rest are counted
_PLACE = re.compile(r"\{(\w+)(?::,)?\}")
_RULE = re.compile(r"\s*nplurals\s*=\s*([1-6])\s*;\s*plural\s*=([^;]+);?\s*")
# polib takes a line's first and last characters for quotation marks, without looking.
_SOUND_LINE = re.compile(r'(?:#.*|(?:msg\w+(?:\[\d\])?\s+)?"(?:[^"\\]|\\.)*+")?')


def compile_files(language: str, sources: Mapping[Path, bytes]) -> tuple[bytes, list[Message]]:
    """Makes one `.mo` file, and names what it leaves out. A later file's phrase wins."""
    rule, problems = facts_of(language).plural_forms, []
    sound: dict[str, polib.POEntry] = {}
    for path, data in sources.items():
        try:
            file = read_po(path, data, language)
            rule = _plural_rule(path, file.metadata.get("Plural-Forms", ""), rule)
        except CompanionError as error:
            problems.append(error.message)
            continue
        faults = []
        for entry in file.translated_entries():
            if fault := fault_in(entry, form_count(rule)):
                faults.append(
                    Message(
                        "The phrase at line {line} of {file} is skipped. {fault}",
                        line=entry.linenum,
                        file=path.name,
                        fault=fault,
                    )
                )
            elif entry.msgid:
                sound[entry.msgid_with_context] = entry
        problems += faults[:_NAMED_FAULTS]
        if more := len(faults[_NAMED_FAULTS:]):
            problems.append(
                plural(
                    "{count} more phrase of {file} is skipped.",
                    "{count} more phrases of {file} are skipped.",
                    more,
                    file=path.name,
                )
            )
    merged = polib.POFile(encoding="utf-8")
    merged.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": rule}
    merged.extend(sound.values())
    return merged.to_binary(), problems


def read_po(path: Path, data: bytes, language: str) -> polib.POFile:
    lines = unicodedata.normalize("NFC", _decoded(path, data, language)).splitlines()
    for number, line in enumerate(lines, 1):
        if not _SOUND_LINE.fullmatch(line.strip()):
            raise _invalid(path, number)
    try:
        # polib drops the last entry if a comment follows it, so a spare one comes last.
        file = polib.pofile("\n".join([*lines, 'msgid "-"', 'msgstr ""']), encoding="utf-8")
    except (OSError, ValueError) as error:
        found = re.search(r"line (\d+)", str(error))
        raise _invalid(path, min(int(found[1]), len(lines)) if found else 1) from None
    del file[-1:]
    if len(file) > MOST_PHRASES:
        raise CompanionError(
            "{file} is skipped, since it has more than {most:,} phrases; make it smaller.",
            file=path.name,
            most=MOST_PHRASES,
        )
    return file


def _invalid(path: Path, line: int) -> CompanionError:
    return CompanionError(
        "{file} is skipped, since line {line} is not valid in a .po file; check the quotation "
        "marks there, and that each msgid has a msgstr.",
        file=path.name,
        line=line,
    )


def _decoded(path: Path, data: bytes, language: str) -> str:
    """Goes by the bytes, since Notepad changes the encoding and leaves the header as it was."""
    encodings = "utf-8", "utf-8-sig", "utf-16", facts_of(language).code_page
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="utf-8"
    )
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        said = Message("{path} is not UTF-8 text; save it again as UTF-8.", path=path.name)
        raise CompanionError(said) from None


def _plural_rule(path: Path, header: str, otherwise: str) -> str:
    """Checks a Plural-Forms header. `c2py` accepts nothing but arithmetic on `n`."""
    if not header or "INTEGER" in header:  # as gettext's own templates have it
        return otherwise
    with suppress(ValueError, ArithmeticError, SyntaxError):
        if rule := _RULE.fullmatch(header):
            forms, expression = int(rule[1]), " ".join(rule[2].split())
            if set(map(c2py(expression), range(200))) <= set(range(forms)):
                return f"nplurals={forms}; plural={expression};"
    raise CompanionError(
        "{file} is skipped, since its Plural-Forms line is not valid; correct or remove that line.",
        file=path.name,
    )


def form_count(rule: str) -> int:
    return int(rule.removeprefix("nplurals=")[0])


def fault_in(entry: polib.POEntry, forms: int) -> Message | None:
    """Says what is wrong with a translation, if anything is."""
    if entry.msgid_plural and sorted(entry.msgstr_plural) != list(range(forms)):
        return Message("Give it as many plural forms as the language has: {forms}.", forms=forms)
    english = f"{entry.msgid} {entry.msgid_plural}"
    optional = {"count"} if entry.msgid_plural else set()
    optional |= set(_PLACE.findall(entry.comment))
    needed = set(_PLACE.findall(english)) - optional
    for text in entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]:
        if len(text) > LONGEST_PHRASE:
            return Message("Keep it to {most:,} characters.", most=LONGEST_PHRASE)
        lines = text.split("\n") if "\n" in english else [text]
        if any(plain(each) != each for each in [*lines, entry.msgid.replace("\n", "")]):
            return Message("Take out its line breaks, tabs and other control characters.")
        has_braces = "{" in _PLACE.sub("", text) and "{" not in _PLACE.sub("", english)
        if has_braces or set(_PLACE.findall(text)) - optional != needed:
            return Message("Give it the same words in curly brackets as the English has.")
    return None
