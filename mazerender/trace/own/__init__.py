"""Users' own solvers, heuristics and generators."""
