"""Numbers and names, as messages spell them."""

from collections.abc import Iterable


def number(value: float) -> str:
    """Spell a number as 1,234 or 12.3 or 0.045. A tenth is shown only where there is one."""
    if abs(value) >= 1:
        return f"{value:,.1f}".removesuffix(".0")
    return f"{value:.2g}"


def count(amount: int, noun: str, plural: str | None = None) -> str:
    """Spell an amount with its noun, as in "1 cell" or "1,200 cells"."""
    if amount != 1:
        noun = plural or f"{noun}s"
    return f"{amount:,} {noun}"


def length(metres: float) -> str:
    """Spell a length as 35 m or 2.4 km."""
    return f"{metres:.0f} m" if metres < 999.5 else f"{number(metres / 1000)} km"


def file_size(size: float) -> str:
    if size < 1e3:
        return f"{size:.0f} bytes"
    if size < 999_500:  # more would be rounded to 1000 kB
        return f"{size / 1e3:.0f} kB"
    return f"{size / 1e6:.2f} MB"


def timestamp(seconds: float) -> str:
    """Spell a time as 1:05 or 1:02:05, rounded down as players show it."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def nearest(given: object, known: Iterable[str]) -> str | None:
    """Return the known name that was probably meant, or None if none is close."""
    from difflib import get_close_matches

    matches = get_close_matches(str(given).lower(), list(known), n=1)
    return matches[0] if matches else None


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest one or else all of them."""
    names = list(known)
    if close := nearest(given, names):
        return f"unknown {what} {given!r}; did you mean {close}?"
    return f"unknown {what} {given!r}; choose from {', '.join(names) or 'none'}"


def whole_if_possible(number: float) -> float:
    """Return 78 for 78.0, so that files and reports do not spell the zero."""
    return int(number) if number.is_integer() else number
