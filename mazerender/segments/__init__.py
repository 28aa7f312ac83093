"""The kinds of segment. Each is one chapter of a film, and one file here."""
