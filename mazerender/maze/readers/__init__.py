"""Users' own mazes: one small reader for each kind of file."""
