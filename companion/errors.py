"""The one kind of failure that users are meant to see."""


class CompanionError(Exception):
    """One sentence that names the cause and the remedy. Every door shows it as it is."""
