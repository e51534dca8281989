"""The unattended door: a scheduler that keeps every campaign up to date."""
