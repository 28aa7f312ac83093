"""Every word on screen: a catalogue of phrases, with a language's plurals and numbers."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from mazerender import limits, words
from mazerender.errors import InputError
from mazerender.spec.validation import is_toml_file, read_toml

if TYPE_CHECKING:
    from babel import Locale

FOLDER = Path(__file__).with_name("languages")

Wording: TypeAlias = str | Mapping[str, str]
"""A text, or a text for each plural category of the number {n}."""

_CATEGORIES = {"zero", "one", "two", "few", "many", "other"}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_COUNTS = {"n", "word"}  # {word} is {n} spelled out


class Language:
    """Calling it fills in a phrase: `language("unit.moves", n=3)` is "3 moves"."""

    def __init__(self, code: str, phrases: Mapping[str, list[Wording]]) -> None:
        self.code = code
        self.phrases = phrases
        self.number = lru_cache(1024)(self._number)

    def __call__(self, key: str, /, **values: str | float) -> str:
        return self._filled(self.phrases[key][0], values)

    def forms(self, key: str, /, **values: str | float) -> list[str]:
        """Return every wording of a phrase, from the longest to the shortest."""
        return [self._filled(wording, values) for wording in self.phrases[key]]

    def short(self, key: str, /, **values: str | float) -> str:
        """Return the shortest wording of a phrase."""
        return self._filled(self.phrases[key][-1], values)

    def decimal(self, value: float, places: int = 2) -> str:
        """Spell a number to so many places, without the zeros at its end."""
        if self._locale is None:
            return f"{value:,.{places}f}".rstrip("0").rstrip(".")
        from babel.numbers import format_decimal

        return format_decimal(round(value, places), locale=self._locale, decimal_quantization=False)

    def percent(self, share: float) -> str:
        if self._locale is None:
            return f"{share:,.0%}"
        from babel.numbers import format_percent

        return format_percent(round(share, 2), locale=self._locale)

    def ordinal(self, place: int) -> str:
        """Spell a place as 1st, 2nd and so on."""
        (wording,) = self.phrases["number.ordinal"]
        if not isinstance(wording, str):
            category = _babel_locale(self.code).ordinal_form(place)
            wording = wording.get(category, wording["other"])
        return self._filled(wording, {"n": place})

    def listed(self, items: list[str]) -> str:
        """Join items as in "A, B and C"."""
        if len(items) < 2:
            return "".join(items)
        return self("number.and", first=", ".join(items[:-1]), last=items[-1])

    def _number(self, value: float) -> str:
        """Spell a number as `words.number` does, with this language's separators."""
        if self._locale is None:
            return words.number(value)
        from babel.numbers import format_decimal

        rounded = words.number(value).replace(",", "")
        return format_decimal(rounded, locale=self._locale, decimal_quantization=False)

    def _number_word(self, n: int) -> str:
        """Spell a small number as a word, and a larger one in digits."""
        names = self("number.words").split()
        return names[n] if n < len(names) else self.number(n)

    @cached_property
    def _locale(self) -> "Locale | None":
        """It is None for English, which Python formats itself: Babel would slow every start."""
        return None if self.code == "en" else _babel_locale(self.code)

    def _filled(self, wording: Wording, values: Mapping[str, str | float]) -> str:
        """Choose the plural that suits {n}, and put the values into its placeholders."""
        if not isinstance(wording, str):
            category = self._plural_category(float(values["n"]))
            wording = wording.get(category, wording["other"])

        def spelled(placeholder: re.Match[str]) -> str:
            name = placeholder[1]
            if name == "word":
                return self._number_word(int(values["n"]))
            value = values[name]
            return value if isinstance(value, str) else self.number(value)

        return _PLACEHOLDER.sub(spelled, wording)

    def _plural_category(self, n: float) -> str:
        if self._locale is None:
            return "one" if n == 1 else "other"
        return self._locale.plural_form(int(n) if n.is_integer() else n)


def language_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_language(name: str) -> Language:
    """Load a built-in language, or a TOML file whose missing phrases come from its `base`."""
    if not is_toml_file(name):
        return _built_in(name.lower())
    table = read_toml(Path(name))
    try:
        return _own_language(table)
    except InputError as error:
        raise InputError(f"{name}: {error.reason}", "language") from None


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _built_in(name: str) -> Language:
    if name not in language_names():
        raise InputError(words.unknown("language", name, language_names()), "language")
    table = read_toml(FOLDER / f"{name}.toml")
    return Language(name, {key: _wordings(value) for key, value in _flattened(table)})


def _own_language(table: dict[str, Any]) -> Language:
    """Check a user's file of phrases, and build its language."""
    base = Language("en", {})
    if "base" in table:
        base = _built_in(str(table.pop("base")).lower())
    code = str(table.pop("locale", base.code))
    _babel_locale(code)  # refuses an unknown one
    phrases = dict(base.phrases)
    for key, value in _flattened(table):
        phrases[key] = _wordings(value)
        _check_phrase(key, phrases[key])
    for key in _built_in("en").phrases:
        if key not in phrases:
            raise InputError(f'the phrase {key} is missing; add it, or set base = "en"')
    return Language(code, phrases)


def _babel_locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(f'unknown locale {code!r}; write it like "it" or "pt-BR"') from None


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the phrases of nested tables, under keys such as "unit.moves"."""
    for key, value in table.items():
        is_group = isinstance(value, dict) and not value.keys() <= _CATEGORIES
        if is_group:
            yield from _flattened(value, f"{prefix}{key}.")
        elif value != {}:
            yield prefix + key, value


def _wordings(phrase: Any) -> list[Any]:
    """A file gives a phrase as one wording or as a list of them. Return it as a list."""
    return phrase if isinstance(phrase, list) and phrase else [phrase]


def _check_phrase(key: str, wordings: list[Any]) -> None:
    """A user's phrase may use the placeholders of the English one, and its first wording must."""
    english = _english_phrase(key)
    allowed = {name for wording in english for name in _placeholders(wording)}
    has_plurals = any(not isinstance(wording, str) for wording in english)
    is_counted = has_plurals or bool(allowed & _COUNTS)
    if is_counted:
        allowed |= _COUNTS
    for wording in wordings:
        _check_texts(key, wording)
        if isinstance(wording, dict):
            _check_plurals(key, wording, is_counted)
        _check_placeholders_known(key, wording, allowed)
    _check_placeholders_used(key, wordings[0], _placeholders(english[0]))


def _english_phrase(key: str) -> list[Wording]:
    english = _built_in("en").phrases
    if key not in english:
        close = words.nearest(key, english)
        hint = f"did you mean {close}?" if close else "`mazerender list --phrases` shows all"
        raise InputError(f"unknown phrase {key!r}; {hint}")
    return english[key]


def _check_texts(key: str, wording: Any) -> None:
    texts = wording.values() if isinstance(wording, dict) else [wording]
    for text in texts:
        if not isinstance(text, str) or len(text) > limits.TEXT_CHARACTERS:
            raise InputError(f"{key}: expected text of up to {limits.TEXT_CHARACTERS} characters")


def _check_plurals(key: str, plurals: Mapping[str, str], is_counted: bool) -> None:
    if not is_counted:
        raise InputError(f"{key}: these are not its plurals; it counts nothing, so give one text")
    if "other" not in plurals or not plurals.keys() <= _CATEGORIES:
        raise InputError(f"{key}: these are not its plurals; give one and other")


def _check_placeholders_known(key: str, wording: Wording, allowed: set[str]) -> None:
    unknown = _placeholders(wording) - allowed
    if unknown:
        offered = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
        raise InputError(f"{key}: unknown placeholder {{{min(unknown)}}}; it has {offered}")


def _check_placeholders_used(key: str, wording: Wording, needed: set[str]) -> None:
    used = _placeholders(wording)
    if used & _COUNTS:
        used |= _COUNTS  # either stands for the other
    missing = needed - used
    if missing:
        raise InputError(f"{key}: the placeholder {{{min(missing)}}} is missing; add it")


def _placeholders(wording: Wording) -> set[str]:
    texts = [wording] if isinstance(wording, str) else wording.values()
    return {name for text in texts for name in _PLACEHOLDER.findall(text)}
