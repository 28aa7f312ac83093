"""Generators. Each is a function of a `Carver`, which records what it does."""
