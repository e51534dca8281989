"""Calendars: how days are named, how people type them, and the files that hold them."""
