"""Graphs of named nodes: the kind of space, where their nodes lie, and their files."""
