"""The games' rules as pure functions: dice, checks and exact odds."""
