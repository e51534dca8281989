"""A sentence from a use case, reworded for someone who has buttons and no prompt.

Each remedy that has a control is named in `_CONTROLS`. Any other clause that names a command or a
flag is left out, so a new refusal is safe here before anyone has thought of its browser wording.
"""

import re

_COMMAND = r"`companion\b[^`]*`"
_TYPED = re.compile(r"`companion\b|\bcompanion [a-z]+ |(?<![\w'-])--[a-z]{2}|\bchmod \d")

_CONTROLS = {
    # At the table
    r", as in --roll (\S+)": r", as in \1",
    r"add --reveal( to allow that)?": "tick the box that lets them",
    r"(back) with `companion undo`": r"\1 with Undo",
    r"`pin --clear`": "you cleared a pin",
    r"`companion override set` or `clear`": "Override or Clear",
    r"`companion pin --clear`": "Clear",
    r"`companion reroll` or `companion pin`": "Reroll or Pin",
    r"switch with `companion clock live`": "go live first",
    r"switch with `companion clock table`": "for more, choose the table clock in the set-up",
    r"roll it without: `companion --offline now`": "roll it without on the GM screen",
    r"--offline rolls it now": "the GM screen can roll it now",
    r"drop --on": "leave out the date of game night",
    r"confirm with `companion clock catch-up` to roll those days or `companion clock skip` to": (
        "the set-up's Campaign page can roll those days, or"
    ),
    r"with `companion clock rewind`": "on the set-up's Campaign page",
    r"with `companion party add NAME`": "under Parties",
    # Setting up
    r"(with|with:) `?companion place set \"Town, Country\"`?": "on the set-up's Campaign page",
    r"give --lat, --lon and --timezone": "give its coordinates",
    r"use `companion init NAME --timezone ZONE`": "choose a town",
    r"use `companion init NAME`": "go to the Home page",
    r"with `companion (init NAME|campaign use)`": "on the set-up's Home page",
    r"run `companion calendar import FILE --pick N` with": "send it again, and under Which give",
    r"`calendar import FILE --pick N` takes": "sending it again with Which filled in takes",
    r"`companion calendar date DATE` sets": "the Calendar page sets",
    r"write it back with `companion (tables|calendar) recover .*": (
        r"the set-up's \1 page can write it back."
    ),
    r"`companion config set api_key KEY`": "the set-up's Running page",
    r"`companion config unset api_key`": "forget the key",
    r"or use --no-lan": "or close the pages to the network",
    r"With --every never nothing would be posted; add --briefing 07:00": (
        "Nothing would be posted; choose some checks, or a time for the briefing"
    ),
    r"first run `companion notify remove \d+`": "first remove that one",
    r"with `companion notify (test \d+|add)`": "on the set-up's Posts page",
    r"end that with (`companion publish --stop`|--stop)": "stop that on the set-up's Publish page",
    r"another with --name": "another name",
    # Looking after it
    r"with `companion share`": "on the set-up's Home page",
    r"start it with `companion daemon install`, or `companion daemon run`": "turn on Keep running",
    r"wait for your next command": "wait until you next look",
    r"stop it, restore, and start it again": "turn off Keep running, restore, and turn it on again",
    r"use `companion backup --restore` if": "use Restore if",
    r"use `companion import` if": "use Import if",
    r"see them with `companion backup --list` and put .*": "restore one on the Backups page.",
    r"(use|restore it with|see) `companion backup --(restore FILE|list`, then use `--restore)`": (
        "restore a backup on the Backups page"
    ),
    r", or by `companion backup`": "",
    r"It is bound nowhere yet; .*": "It answers nowhere yet; choose where on the Posts page.",
    r"with `companion doctor`": "on the set-up's Running page",
    r"^(Another )?`companion daemon( once)?`": "The background program",
    r"\bThe daemon\b": "The background program",
    r"\bthe daemon\b": "the background program",
}


def without_commands(text: str) -> str:
    for typed, control in _CONTROLS.items():
        text = re.sub(typed, control, text)
    if not _TYPED.search(text):
        return text
    kept: list[str] = []
    for sentence in re.split(r"(?<=\.) (?=[A-Z`])", text):
        cause, *remedies = sentence.removesuffix(".").split("; ")
        if not (kept and _TYPED.search(cause)):
            # The first cause has to stay, so a command in it is only described.
            cause = re.sub(_COMMAND, "Weather Companion", cause)
            kept.append("; ".join([cause, *(r for r in remedies if not _TYPED.search(r))]) + ".")
    return " ".join(kept)
