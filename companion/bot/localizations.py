"""The slash commands' descriptions, which Discord shows each person in their own app's language.

The names of commands and options stay English, since messages and the manual refer to them.
"""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from companion.app import App
from companion.bot.commands import add_gm_commands, add_player_commands
from companion.language import speaking
from companion.languages.names import known_language, language_names
from companion.messages import translated

CONTEXT = "slash command"
LONGEST_DESCRIPTION = 100  # Discord refuses the whole list for one that is longer
_SHOWN = (Location.command_description, Location.parameter_description, Location.choice_name)


class Localizer(app_commands.Translator):
    def __init__(self, app: App) -> None:
        known = language_names(app.home.languages)
        codes = {locale: known_language(locale.value, known) for locale in discord.Locale}
        self.catalogues = {locale: app.catalogue(code) for locale, code in codes.items() if code}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _SHOWN or locale not in self.catalogues:
            return None
        with speaking(self.catalogues[locale]):
            words = translated(string.message, context=CONTEXT).strip()
        return words[:LONGEST_DESCRIPTION] if words and words != string.message else None


def slash_command_words() -> Iterator[tuple[str, str, str]]:
    """Yields each description with its context and a comment, for the translators' template."""
    tree = app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    unused: Any = None  # no command is run
    add_player_commands(tree, unused)
    add_gm_commands(tree, unused, unused)
    limit = f"At most {LONGEST_DESCRIPTION} characters."
    for command in tree.walk_commands():
        assert isinstance(command, app_commands.Command)
        yield CONTEXT, command.description, f"Describes /{command.name}. {limit}"
        for option in command.parameters:
            where = f"the option '{option.display_name}' of /{command.name}"
            yield CONTEXT, option.description, f"Describes {where}. {limit}"
            for choice in option.choices:
                yield CONTEXT, choice.name, f"A choice for {where}."
