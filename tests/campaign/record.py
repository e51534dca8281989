"""Views of the log that tests compare."""


def slots(checks):
    return [(check["day"], check["period"]) for check in checks]


def weather(checks):
    """What was rolled and shown, whenever that was."""
    keys = "region", "day", "period", "row", "weird", "weather", "text", "temperature_c", "rolls"
    return [[check[key] for key in keys] for check in checks]


def full_days(count):
    return [(day, period) for day in range(count) for period in ("dawn", "midday", "dusk")]
