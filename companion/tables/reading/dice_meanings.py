"""Turns the words of each result in a season's drafts into a name and what they ask for."""

from collections.abc import Iterator, Sequence

from companion.messages import Message, _
from companion.rules.formula import Formula
from companion.tables.entry import Grades
from companion.tables.grades import strength_of
from companion.tables.reading import dice_names, dice_words
from companion.tables.reading.dice_draft import DiceDraft, ResultDraft
from companion.tables.reading.fields import Heading
from companion.tables.reading.sky_words import falling_in, is_denial
from companion.text import LONGEST_NAME, capitalised, fold


def understand(drafts: Sequence[DiceDraft], unit: str, notes: list[Message]) -> list[DiceDraft]:
    """Reads the results in place. Gives the drafts, followed by any that their results held."""
    every = [*drafts]
    for draft in drafts:
        every += _inner_tables(draft, every)
    for draft in every:
        titles = [each.title for each in drafts if fold(each.title) != fold(draft.title)]
        has_signs = any(dice_words.has_plus(each.words) for each in draft.results.values())
        subject, word = dice_names.subject_of(draft.title)
        for result in _worded(draft):
            if not _read_order(result, titles, draft):
                notes += _read_warming(result, unit, has_signs)
                _read_name(result, subject, word)
    return every


def _worded(draft: DiceDraft) -> list[ResultDraft]:
    for result in draft.results.values():
        if not (result.literal or result.words) and result.entry.lists["text"]:
            result.words = result.entry.lists["text"].pop(0)
    return [each for each in draft.results.values() if each.words and not each.literal]


def _inner_tables(draft: DiceDraft, others: list[DiceDraft]) -> list[DiceDraft]:
    tables, taken = [], {fold(each.title) for each in others}
    for totals, result in draft.results.items():
        if not (result.literal or result.then) and (found := dice_words.inner_table(result.words)):
            result.words, results = found
            result.then = f"{draft.title} {totals[0]}".strip()
            while fold(result.then) in taken:
                result.then += "+"
            tables.append(DiceDraft(result.then, Formula(((results[-1][0][-1], 1),))))
            for its_totals, words in results:
                tables[-1].add(its_totals, Heading("name"), words)
    return tables


def _read_order(result: ResultDraft, titles: list[str], draft: DiceDraft) -> bool:
    """Reads a result that only repeats, throws twice or leads on. Says whether it was one."""
    words = result.words
    if not result.then and (title := dice_words.leads_to(words, titles)):
        result.then = title
        result.words = dice_words.without_link(words, title)
    if result.then:
        return not result.words
    if not draft.walk:
        result.same |= dice_words.says_same(words)
        result.twice |= not result.same and dice_words.says_twice(words)
    if result.same or result.twice:
        result.words = words if len(words) <= LONGEST_NAME else ""
    return result.same or result.twice


def _read_warming(result: ResultDraft, unit: str, has_signs: bool) -> Iterator[Message]:
    warming = dice_words.warming_in(result.words, unit, has_signs)
    if warming.assumed:
        yield Message("Degrees with no unit are read as °{unit}.", unit=warming.assumed.upper())
    if not result.entry.temperatures:
        result.entry.temperatures += warming.figures
    if warming.shift and not result.shift:
        result.shift, result.words = warming.shift, capitalised(warming.words)
        if not result.words and warming.figures:
            result.words = _("Temperature")
        elif not result.words:
            result.words = _("Colder") if warming.shift.celsius < 0 else _("Warmer")


def _read_name(result: ResultDraft, subject: str, word: str) -> None:
    name, rest = dice_names.parted(result.words)
    name, entry = " ".join(name.split()), result.entry
    if rest:
        kind = "effects" if dice_names.is_rule(rest) else "text"
        entry.lists[kind].insert(0, capitalised(" ".join(rest.split())))
    result.words = capitalised(dice_names.with_subject(name, word))
    is_nothing = is_denial(name)
    if subject == "wind":
        entry.said.setdefault("wind", "calm" if is_nothing else result.words.lower())
    elif subject == "precipitation" and is_nothing:
        entry.said.setdefault("precipitation", "none")
    elif "precipitation" in entry.said:
        return
    elif falling := falling_in(result.words):
        entry.said.setdefault("precipitation", falling)
        if (strength := strength_of(Grades(), name)) != "moderate":
            entry.grades.setdefault("strength", strength)
    elif subject == "precipitation" and result.words != capitalised(name):
        entry.said.setdefault("precipitation", result.words)
