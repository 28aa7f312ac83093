"""Mazes: cells as integers, with neighbours, costs, a start and goals."""
