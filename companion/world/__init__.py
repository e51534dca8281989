"""What a GM writes: weather tables, calendars and the race board, loaded and validated."""
