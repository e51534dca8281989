"""The kinds of game that setting up offers. Each stands for a voice and a weirdness."""

from typing import Literal, NamedTuple

from companion.messages import Message
from companion.model.campaign import Voice, Weirdness


class GameKind(NamedTuple):
    title: Message
    about: Message
    voice: Voice
    weird: Weirdness


KindName = Literal["fantasy", "grim", "realistic", "quiet"]
USUAL_KIND: KindName = "fantasy"
GAME_KINDS: dict[KindName, GameKind] = {
    USUAL_KIND: GameKind(
        Message("Fantasy"),
        Message("The words are colourful and often wry, and weird weather is magical."),
        Voice.TABLE,
        Weirdness.MAGICAL,
    ),
    "grim": GameKind(
        Message("Grim fantasy"),
        Message("The words are plain, with no jokes, and weird weather is magical."),
        Voice.PLAIN,
        Weirdness.MAGICAL,
    ),
    "realistic": GameKind(
        Message("History, horror or the present day"),
        Message("The words are plain, and there is no magic. Floods and ice storms still come."),
        Voice.PLAIN,
        Weirdness.NATURAL,
    ),
    "quiet": GameKind(
        Message("Any game, with weather in the background"),
        Message("The words are plain, and the weather is never weird."),
        Voice.PLAIN,
        Weirdness.OFF,
    ),
}
