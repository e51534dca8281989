"""Makes an ordinary ladder from twelve months of figures. Start at `land.py`."""
