"""What state each cell is in at a moment, on any kind of space. No colours, and no pixels."""
