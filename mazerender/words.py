"""Numbers and names, as messages spell them."""

from collections.abc import Iterable


def number(value: float) -> str:
    """1,234 or 12.3: a tenth is shown only where there is one."""
    return f"{value:,.1f}".removesuffix(".0") if abs(value) >= 1 else f"{value:.2g}"


def count(amount: int, noun: str, plural: str | None = None) -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def file_size(size: float) -> str:
    if size < 1e3:
        return f"{size:.0f} bytes"
    return f"{size / 1e6:.2f} MB" if size >= 999_500 else f"{size / 1e3:.0f} kB"


def timestamp(seconds: float) -> str:
    """1:05 or 1:02:05, rounded down as players show it."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def nearest(given: object, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(str(given).lower(), list(known), n=1)), None)


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest one or else all of them."""
    names = list(known)
    if close := nearest(given, names):
        return f"unknown {what} {given!r}; did you mean {close}?"
    return f"unknown {what} {given!r}; choose from {', '.join(names) or 'none'}"
