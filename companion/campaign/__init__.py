"""What a GM does: the clock, catch-up, overrides, pins, forecasts and the briefing."""
