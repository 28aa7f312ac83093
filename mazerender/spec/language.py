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

Form: TypeAlias = str | Mapping[str, str]
"""A text, or a text for each plural category of the number {n}."""

_CATEGORIES = {"zero", "one", "two", "few", "many", "other"}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_COUNTS = {"n", "word"}  # {word} is {n} spelled out


class Language:
    """`language("unit.moves", n=3)` is "3 moves"."""

    def __init__(self, code: str, phrases: Mapping[str, list[Form]]) -> None:
        self.code, self.phrases = code, phrases
        self.number = lru_cache(1024)(self._number)

    def __call__(self, key: str, /, **values: str | float) -> str:
        return self._filled(self.phrases[key][0], values)

    def forms(self, key: str, /, **values: str | float) -> list[str]:
        """From the longest wording to the shortest."""
        return [self._filled(form, values) for form in self.phrases[key]]

    def short(self, key: str, /, **values: str | float) -> str:
        return self._filled(self.phrases[key][-1], values)

    def decimal(self, value: float, places: int = 2) -> str:
        """Without the zeros at its end."""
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
        (form,) = self.phrases["number.ordinal"]
        if not isinstance(form, str):
            form = form.get(_babel_locale(self.code).ordinal_form(place), form["other"])
        return self._filled(form, {"n": place})

    def listed(self, items: list[str]) -> str:
        """A, B and C."""
        if len(items) < 2:
            return "".join(items)
        return self("number.and", first=", ".join(items[:-1]), last=items[-1])

    def _number(self, value: float) -> str:
        """1,234 or 12.3: a tenth is shown only where there is one."""
        if self._locale is None:
            return words.number(value)
        from babel.numbers import format_decimal

        rounded = words.number(value).replace(",", "")
        return format_decimal(rounded, locale=self._locale, decimal_quantization=False)

    @cached_property
    def _locale(self) -> "Locale | None":
        """None for English, which Python formats itself: Babel would slow every start."""
        return None if self.code == "en" else _babel_locale(self.code)

    def _filled(self, form: Form, values: Mapping[str, str | float]) -> str:
        if not isinstance(form, str):
            form = form.get(self._category(float(values["n"])), form["other"])

        def spelled(found: re.Match[str]) -> str:
            if found[1] == "word":
                names, n = self("number.words").split(), int(values["n"])
                return names[n] if n < len(names) else self.number(n)
            value = values[found[1]]
            return value if isinstance(value, str) else self.number(value)

        return _PLACEHOLDER.sub(spelled, form)

    def _category(self, n: float) -> str:
        if self._locale is None:
            return "one" if n == 1 else "other"
        return self._locale.plural_form(int(n) if n.is_integer() else n)


def language_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def load_language(name: str) -> Language:
    """A built-in language, or a TOML file whose missing phrases come from its `base`."""
    if not is_toml_file(name):
        return _built_in(name.lower())
    own = read_toml(Path(name))
    try:
        base = _built_in(str(own.pop("base")).lower()) if "base" in own else None
        code = str(own.pop("locale", base.code if base else "en"))
        _babel_locale(code)
        phrases = {key: _checked(key, value) for key, value in _flattened(own)}
        english = _built_in("en").phrases
        if base is None and (missing := [key for key in english if key not in phrases]):
            raise InputError(f'the phrase {missing[0]} is missing; add it, or set base = "en"')
    except InputError as error:
        raise InputError(f"{name}: {error.reason}", "language") from None
    return Language(code, {**(base.phrases if base else {}), **phrases})


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _built_in(name: str) -> Language:
    if name not in language_names():
        raise InputError(words.unknown("language", name, language_names()), "language")
    phrases = _flattened(read_toml(FOLDER / f"{name}.toml"))
    return Language(name, {k: v if isinstance(v, list) else [v] for k, v in phrases})


def _babel_locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(f'unknown locale {code!r}; write it like "it" or "pt-BR"') from None


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() <= _CATEGORIES:
            yield from _flattened(value, f"{prefix}{key}.")
        elif value != {}:
            yield prefix + key, value


def _checked(key: str, value: Any) -> list[Form]:
    """A user's phrase may use the placeholders of the English one, and its first form must."""
    english = _built_in("en").phrases
    if key not in english:
        close = words.nearest(key, english)
        raise InputError(
            f"unknown phrase {key!r}; "
            + (f"did you mean {close}?" if close else "`mazerender list --phrases` shows all")
        )
    forms = value if isinstance(value, list) and value else [value]
    known = {name for form in english[key] for name in _placeholders(form)}
    counted = bool(known & _COUNTS) or any(not isinstance(form, str) for form in english[key])
    for form in forms:
        texts = list(form.values()) if isinstance(form, dict) else [form]
        if not all(isinstance(t, str) and len(t) <= limits.TEXT_CHARACTERS for t in texts):
            raise InputError(f"{key}: expected text of up to {limits.TEXT_CHARACTERS} characters")
        if isinstance(form, dict) and not (
            counted and "other" in form and form.keys() <= _CATEGORIES
        ):
            remedy = "give one and other" if counted else "it counts nothing, so give one text"
            raise InputError(f"{key}: these are not its plurals; {remedy}")
        allowed = known | _COUNTS if counted else known
        for name in sorted(_placeholders(form) - allowed):
            offered = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
            raise InputError(f"{key}: unknown placeholder {{{name}}}; it has {offered}")
    used = _placeholders(forms[0])
    for name in sorted(
        _placeholders(english[key][0]) - used - (_COUNTS if used & _COUNTS else set())
    ):
        raise InputError(f"{key}: the placeholder {{{name}}} is missing; add it")
    return forms


def _placeholders(form: Form) -> set[str]:
    texts = [form] if isinstance(form, str) else form.values()
    return {name for text in texts for name in _PLACEHOLDER.findall(text)}
