"""Facts put into words, through a language's phrases."""
