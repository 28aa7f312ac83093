"""Taking off what scripts and exercises wrap round a maze: brackets, quotes and numbers."""

import re

from mazerender import limits
from mazerender.maze.readers.lines import Line

_LIST_OF_LISTS = re.compile(r"\s*([^=\n]{1,60}=\s*)?[\w.(]*([\[{]\s*[\[{])")
COORDINATES = re.compile(r"(?im)^[ #]*(start|goal|end|finish)[ :=(\[]+\d+[ ,;]+\d")
_STRING = re.compile(r"""\s*(?:[^="']*=)?[\s\[{(]*(["'])([^"']{2,})\1[\s\]}),;]*""")
_NUMBERED = re.compile(r" *(\d{1,5}):?[ \t]?(?=[^\d,;\t]*[#%█|][^\d,;\t]*$)")
_SIZE = re.compile(r" *(\d{1,5})[ ,x×]+(\d{1,5})")


def bare_lines(text: str) -> list[Line]:
    """Every line keeps its number, and one that is no part of the maze may be emptied."""
    if found := _LIST_OF_LISTS.match(text):
        text = _rows_on_lines("\n" * text.count("\n", 0, found.start(2)) + text[found.start(2) :])
    elif re.fullmatch(r"""\s*\[ *["'].*\]\s*""", text):  # a list of strings on one line
        text = re.sub(r"""(?<=["']), *(?=["'])""", "\n", text)
    limits.check(text.count("\n"), limits.LINES, "lines", "use a smaller maze")
    texts = [
        line.rstrip()
        for line in re.split(r"\r*\n|\r", text.replace("\xa0", " ").removesuffix("\x1a"))
    ]
    if len(text) > limits.CELLS:
        _refuse_if_plainly_too_large(texts)
    texts = ["" if COORDINATES.match(line) else line for line in texts]
    for unwrap in _unquoted, _unnumbered, _as_sized, _dots_as_posts:
        texts = unwrap(texts)
    return [Line(number, line) for number, line in enumerate(texts, 1)]


def _refuse_if_plainly_too_large(texts: list[str]) -> None:
    """Judged by the middle line, before the work of finding the cells."""
    middle = texts[len(texts) // 2]
    rows = sum(2 * len(text) > len(middle) for text in texts)
    if re.search(r"\d[,;\s]", middle):
        limits.check_cells(
            len(re.findall(r"[\d.,]+" if ";" in middle else r"[\d.]+", middle)) - 1, rows - 9
        )
    elif not re.search("[-+|│─]", middle):
        limits.check_cells(len(middle) // (2 if re.search("[ ,;\t█]", middle) else 1) - 1, rows - 9)


def _rows_on_lines(text: str) -> str:
    """A list of lists from a script, with each inner list on a line of its own."""
    rows = re.findall(r"[\[{]([^][{}]*)[\]}]", text)
    if any("\n" in row or "\r" in row for row in rows) or len(rows) > text.count("\n"):
        return "\n".join(" ".join(row.split()) for row in rows)
    return text.rstrip().removesuffix(";")


def _unquoted(texts: list[str]) -> list[str]:
    """A list of strings, one on each line."""
    strings = [_STRING.fullmatch(text) if len(text) < 10_000 else None for text in texts]
    if 2 * sum(map(bool, strings)) <= sum(map(bool, texts)):
        return texts
    return [
        found[2].rstrip() if found else text for found, text in zip(strings, texts, strict=True)
    ]


def _unnumbered(texts: list[str]) -> list[str]:
    """Row numbers beside a drawing. Those beside a matrix are left to its own reader."""
    found = {i: match for i, text in enumerate(texts) if (match := _NUMBERED.match(text))}
    numbers = [int(match[1]) for match in found.values()]
    if len(numbers) < 3 or numbers not in (list(range(n, n + len(numbers))) for n in (0, 1)):
        return texts
    ends = {match.end() for match in found.values()}
    first, last = min(found), max(found)
    return [
        text[found[i].end() if i in found else max(ends) :]
        if first - 1 <= i <= last + 1 and (i in found or "+" in text)
        else ""
        for i, text in enumerate(texts)
    ]


def _dots_as_posts(texts: list[str]) -> list[str]:
    """Some micromouse files draw their posts as dots."""
    if not any(re.fullmatch(r"(\.-{2,}){2,}\.", text) for text in texts[:10]):
        return texts
    return [text.replace(".", "o") if text.startswith(".") else text for text in texts]


def _as_sized(texts: list[str]) -> list[str]:
    """Where a line states the size of the rows below it, the numbers round them go."""
    for index, text in enumerate(texts[:4]):
        size = _SIZE.fullmatch(text)
        for rows, columns in (
            (map(int, size.groups()), map(int, size.groups()[::-1])) if size else ()
        ):
            after = texts[index + 1 : index + 1 + rows]
            fits = [columns in (len(row), len(re.split(r"[,;\s]+", row.strip()))) for row in after]
            only_pairs = all(_SIZE.fullmatch(line) for line in texts[index + 1 + rows :] if line)
            if columns > 2 and rows > 1 and fits == [True] * rows and only_pairs:
                return [""] * (index + 1) + after
    return texts
