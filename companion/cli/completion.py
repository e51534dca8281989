"""completion."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from companion.cli.base import choice, command

SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@command("completion", example="completion bash", json=False)
@click.argument("shell", type=choice(*SHELLS))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that gives your shell tab completion.

    \b
    bash: add  eval "$(companion completion bash)"  to ~/.bashrc
    zsh:  add  eval "$(companion completion zsh)"   to ~/.zshrc
    fish: add  companion completion fish | source   to config.fish
    """
    root = ctx.find_root().command
    click.echo(SHELLS[shell](root, {}, "companion", "_COMPANION_COMPLETE").source())
