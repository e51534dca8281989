"""The browser door: GM screen, players' almanac, race board and JSON API."""
