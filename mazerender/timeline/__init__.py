"""Time: which step is on screen at each frame, and where the chapters fall."""
