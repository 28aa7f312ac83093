"""Reading graphs. Each line of a file is used or is an error, and no code is run."""
