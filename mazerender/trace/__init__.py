"""Every step of a generator, a solver or a chase, in compact arrays."""
