"""The words for a race's tracks, markers and phases, by their keys."""

from companion.messages import Message

TRACKS = {"dry": Message("dry"), "wet": Message("wet")}
MARKERS = {"white": Message("white"), "black": Message("black")}
PHASES = {
    "qualifying": Message("qualifying"),
    "racing": Message("racing"),
    "finished": Message("finished"),
}


def shouted(track: str) -> str:
    return str(TRACKS[track]).upper()
