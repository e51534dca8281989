"""What Rallyman players do: one race, move by move."""
