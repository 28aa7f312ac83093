"""How the states of a playback look on a grid maze."""
