"""The words for values that are stored or compared by a key: times of day, skills and the like."""

from companion.messages import Message, Text

TIME_OF_DAY = {
    "start": Message("start"),
    "dawn": Message("dawn"),
    "midday": Message("midday"),
    "dusk": Message("dusk"),
    "daily": Message("daily"),
}
TIME_HEADING = {
    "start": Message("At the start"),
    "dawn": Message("Dawn"),
    "midday": Message("Midday"),
    "dusk": Message("Dusk"),
    "daily": Message("All day"),
}
SKILLS = {
    "untrained": Message("untrained"),
    "trained": Message("trained"),
    "expert": Message("expert"),
    "master": Message("master"),
}
CLOCKS = {"live": Message("live"), "paused": Message("paused"), "table": Message("table")}
MOON_PHASES = {
    "new": Message("new"),
    "waxing crescent": Message("waxing crescent"),
    "first quarter": Message("first quarter"),
    "waxing gibbous": Message("waxing gibbous"),
    "full": Message("full"),
    "waning gibbous": Message("waning gibbous"),
    "last quarter": Message("last quarter"),
    "waning crescent": Message("waning crescent"),
}


def time_on_date(period: str, date: str) -> Message:
    """Names a check, as in 'dusk on 2 June 2021'."""
    match period:
        case "start":
            return Message("the start of {date}", date=date)
        case "dawn":
            return Message("dawn on {date}", date=date)
        case "midday":
            return Message("midday on {date}", date=date)
        case "dusk":
            return Message("dusk on {date}", date=date)
    return Message("all of {date}", date=date)


def moon_phase(phase: str) -> Text:
    """Words a moon's phase. One that a calendar has named for itself stays as it is."""
    return MOON_PHASES.get(phase, phase)
