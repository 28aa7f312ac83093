"""The picture of a graph: a diagram with names where they fit, and else dots."""
