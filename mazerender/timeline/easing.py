"""How far a move has come, from 0 to 1, when a share of its time has passed."""


def ease(share: float) -> float:
    """Start and end gently."""
    return share * share * (3 - 2 * share)


def ease_out(share: float) -> float:
    """Start briskly and slow down. Before its time the move is at 0, and after it at 1."""
    share_left = 1 - min(max(share, 0), 1)
    return 1 - share_left**3
