"""Drawing a maze: its geometry, what each cell looks like at a moment, and the pixels."""
