"""Pictures: a canvas of palette indices, of which only what changed is drawn again."""
