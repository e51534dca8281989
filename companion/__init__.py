"""In-game weather for tabletop campaigns, nudged by the real sky outside."""

__version__ = "0.3.0.dev0"
