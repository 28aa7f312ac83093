"""A soundtrack from the record."""
