"""Every word on screen: a catalogue of phrases, with a language's plurals and numbers."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from mazerender import limits, words
from mazerender.errors import InputError, blame_key
from mazerender.spec.validation import is_toml_file, read_toml

if TYPE_CHECKING:
    from babel import Locale

FOLDER = Path(__file__).with_name("languages")

Wording: TypeAlias = str | Mapping[str, str]
"""A text, or a text for each plural category of the number {n}."""

_PLURAL_CATEGORIES = {"zero", "one", "two", "few", "many", "other"}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_COUNT_PLACEHOLDERS = {"n", "word"}  # {word} is {n} spelled out
_CACHED_NUMBERS = 1024


class Language:
    """A language holds phrases, and fills one in when called: `language("unit.moves", n=3)`."""

    def __init__(self, code: str, phrases: Mapping[str, list[Wording]]) -> None:
        self.code = code
        self.phrases = phrases
        self.number = lru_cache(_CACHED_NUMBERS)(self._number)
        self._by_subject = {"maze": self}

    def about(self, subject: str) -> "Language":
        """Return the language as it speaks of a "maze", of a "graph" or of "streets".

        Of a graph, the phrase `graph.count.cells` takes the place of `count.cells`, and so on.
        """
        if subject not in self._by_subject:
            phrases = dict(self._by_subject["maze"].phrases)
            for key, wordings in self.phrases.items():
                if key.startswith(f"{subject}."):
                    phrases[key.removeprefix(f"{subject}.")] = wordings
            language = Language(self.code, phrases)
            language._by_subject = self._by_subject
            self._by_subject[subject] = language
        return self._by_subject[subject]

    def without(self, *keys: str) -> "Language":
        """Return the language with these phrases left blank."""
        return Language(self.code, {**self.phrases, **{key: [""] for key in keys}})

    def __call__(self, key: str, /, **values: str | float) -> str:
        """Return the longest wording of a phrase, with the values filled in."""
        return self._filled(self.phrases[key][0], values)

    def forms(self, key: str, /, **values: str | float) -> list[str]:
        """Return every wording of a phrase, from the longest to the shortest."""
        return [self._filled(wording, values) for wording in self.phrases[key]]

    def short(self, key: str, /, **values: str | float) -> str:
        """Return the shortest wording of a phrase."""
        return self._filled(self.phrases[key][-1], values)

    def decimal(self, value: float, places: int = 2) -> str:
        """Spell a number to so many places, without the zeros at its end."""
        if self._locale is None:  # English
            return self.fixed(value, places).rstrip("0").rstrip(".")
        from babel.numbers import format_decimal

        return format_decimal(round(value, places), locale=self._locale, decimal_quantization=False)

    def fixed(self, value: float, places: int) -> str:
        """Spell a number to exactly so many places."""
        if self._locale is None:  # English
            return f"{value:,.{places}f}"
        from babel.numbers import format_decimal

        return format_decimal(round(value, places), f"#,##0.{'0' * places}", self._locale)

    def percent(self, share: float) -> str:
        if self._locale is None:  # English
            return f"{share:,.0%}"
        from babel.numbers import format_percent

        return format_percent(round(share, 2), locale=self._locale)

    def ordinal(self, place: int) -> str:
        """Spell a place as 1st, 2nd and so on."""
        (wording,) = self.phrases["number.ordinal"]
        if not isinstance(wording, str):  # it has a text for each ending, such as st, nd and th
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
        if self._locale is None:  # English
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
        """Return Babel's locale, or None for English, since Babel would slow every start."""
        return None if self.code == "en" else _babel_locale(self.code)

    def _filled(self, wording: Wording, values: Mapping[str, str | float]) -> str:
        """Choose the plural that suits {n}, and put the values into its placeholders."""
        if not isinstance(wording, str):  # it has a text for each plural form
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
        """Return the plural form that goes with a number, such as "one" or "other"."""
        if self._locale is None:  # English
            return "one" if n == 1 else "other"
        if n.is_integer():
            n = int(n)  # some languages give 1.0 another form than 1
        return self._locale.plural_form(n)


def language_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_language(name: str) -> Language:
    """Load a built-in language, or a TOML file whose missing phrases come from its `base`."""
    if not is_toml_file(name):
        return _built_in(name.lower())
    table = read_toml(Path(name))
    with blame_key("language", name):
        return _own_language(table)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _built_in(name: str) -> Language:
    if name not in language_names():
        raise InputError(words.unknown("language", name, language_names()), "language")
    table = read_toml(FOLDER / f"{name}.toml")
    return Language(name, {key: _wordings(value) for key, value in _flattened(table)})


def _own_language(table: dict[str, Any]) -> Language:
    """Check a user's file of phrases, and build its language.

    The file may name a built-in `base`, which supplies the phrases that it lacks, and a `locale`
    for numbers and plurals. Without a base it must have every phrase that English has.
    """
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
    """Yield the phrases of nested tables, under keys such as "unit.moves".

    A table of plural forms is one phrase, and is not taken apart.
    """
    for key, value in table.items():
        if isinstance(value, dict) and not _has_only_plurals(value):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value != {}:  # an empty table is a heading with no phrases under it
            yield prefix + key, value


def _has_only_plurals(table: Mapping[str, Any]) -> bool:
    """Tell whether every key is a plural category, such as "one" or "other"."""
    return _PLURAL_CATEGORIES.issuperset(table)


def _wordings(phrase: Any) -> list[Any]:
    """Return a phrase's wordings as a list. A file may give one wording, or a list of them."""
    if isinstance(phrase, list) and len(phrase) > 0:
        return phrase
    return [phrase]  # an empty list too, so that it is refused as a wording that is no text


def _check_phrase(key: str, wordings: list[Any]) -> None:
    """Refuse a user's phrase unless it suits the English one.

    Each wording may use the English placeholders, and the first must use them.
    """
    english = _english_phrase(key)
    allowed = _allowed_placeholders(english)
    for wording in wordings:
        _check_texts(key, wording)
        if isinstance(wording, dict):
            _check_plurals(key, wording, is_counted="n" in allowed)
        _check_placeholders_known(key, wording, allowed)
    _check_placeholders_used(key, wordings[0], needed=_placeholders(english[0]))


def _allowed_placeholders(english: list[Wording]) -> set[str]:
    """Return an English phrase's placeholders, with both {n} and {word} if it counts anything."""
    allowed = {name for wording in english for name in _placeholders(wording)}
    has_plurals = any(not isinstance(wording, str) for wording in english)
    if has_plurals or allowed & _COUNT_PLACEHOLDERS:
        allowed |= _COUNT_PLACEHOLDERS
    return allowed


def _english_phrase(key: str) -> list[Wording]:
    """Return the English wordings of a phrase, or refuse an unknown key with a hint."""
    english = _built_in("en").phrases
    if key not in english:
        nearest_key = words.nearest(key, english)
        hint = (
            f"did you mean {nearest_key}?"
            if nearest_key
            else "`mazerender list --phrases` shows all"
        )
        raise InputError(f"unknown phrase {key!r}; {hint}")
    return english[key]


def _check_texts(key: str, wording: Any) -> None:
    """Refuse a wording unless it, or each of its plural forms, is a text that is not too long."""
    texts = wording.values() if isinstance(wording, dict) else [wording]
    for text in texts:
        if not isinstance(text, str) or len(text) > limits.TEXT_CHARACTERS:
            raise InputError(f"{key}: expected text of up to {limits.TEXT_CHARACTERS} characters")


def _check_plurals(key: str, plurals: Mapping[str, str], is_counted: bool) -> None:
    """Refuse plural forms for a phrase with no count, and any that are unknown or lack "other"."""
    if not is_counted:
        raise InputError(f"{key}: these are not its plurals; it counts nothing, so give one text")
    if "other" not in plurals or not _has_only_plurals(plurals):
        raise InputError(f"{key}: these are not its plurals; give one and other")


def _check_placeholders_known(key: str, wording: Wording, allowed: set[str]) -> None:
    """Refuse a wording that has a placeholder which is not among those allowed."""
    unknown = _placeholders(wording) - allowed
    if unknown:
        offered = ", ".join(_in_braces(name) for name in sorted(allowed)) or "none"
        raise InputError(f"{key}: unknown placeholder {_in_braces(min(unknown))}; it has {offered}")


def _check_placeholders_used(key: str, wording: Wording, needed: set[str]) -> None:
    """Refuse a wording that leaves out a placeholder which is needed."""
    used = _placeholders(wording)
    if used & _COUNT_PLACEHOLDERS:
        used |= _COUNT_PLACEHOLDERS  # {n} and {word} stand for each other
    missing = needed - used
    if missing:
        raise InputError(f"{key}: the placeholder {_in_braces(min(missing))} is missing; add it")


def _in_braces(name: str) -> str:
    return "{" + name + "}"


def _placeholders(wording: Wording) -> set[str]:
    """Return the names in braces that a wording has, in any of its plural forms."""
    texts = [wording] if isinstance(wording, str) else wording.values()
    return {name for text in texts for name in _PLACEHOLDER.findall(text)}
