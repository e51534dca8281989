"""A request to the weather service that came to nothing."""

from datetime import timedelta

from companion.messages import Message
from companion.remedy import Remedy


class FetchError(Exception):
    """Says what went wrong, in a clause that is safe to show and to store."""

    def __init__(
        self, cause: Message, *, everywhere: bool = False, window: timedelta = timedelta()
    ) -> None:
        super().__init__(cause)
        self.message = cause
        self.everywhere = everywhere  # asking about another place would go no better
        self.window = window  # the length of the rate limit that is used up, if one is


class NoAnswer(FetchError):
    def __init__(self) -> None:
        super().__init__(Message("Open-Meteo did not answer in time"), everywhere=True)


def blames_the_key(cause: Message) -> bool:
    """Tells whether only the GM can end a fault, so that trying again will not."""
    return any(value is Remedy.SET_KEY for value in cause.values.values())
