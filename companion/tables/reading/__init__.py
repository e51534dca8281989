"""Reads a table set from any of the files that GMs bring. `file.py` is the way in."""
