"""Layouts: where the mazes and the words go."""
