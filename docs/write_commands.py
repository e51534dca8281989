"""Writes reference/commands.md from the commands' own help: python docs/write_commands.py"""

from pathlib import Path

import click

from companion.cli.root import companion

OPENING = """# Commands

Generated from each command's `--help` by `python docs/write_commands.py`. Every command also takes
`--campaign NAME` and `--offline`.
"""


def contexts(command=companion, parent=None):
    """Every command and subcommand, in the order of the help."""
    ctx = click.Context(
        command, parent, command.name, terminal_width=88, **command.context_settings
    )
    yield ctx
    if isinstance(command, click.Group):
        for name in command.list_commands(ctx):
            yield from contexts(command.get_command(ctx, name), ctx)


def reference():
    sections = (
        f"{'###' if ctx.parent and ctx.parent.parent else '##'} {ctx.command_path}\n\n"
        f"```text\n{ctx.get_help()}\n```\n"
        for ctx in contexts()
    )
    return "\n".join([OPENING, *sections])


if __name__ == "__main__":
    Path(__file__).parent.joinpath("reference", "commands.md").write_text(
        reference(), encoding="utf-8"
    )
