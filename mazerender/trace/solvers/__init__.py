"""Solvers. Each is a function from a maze to the record of its search."""
