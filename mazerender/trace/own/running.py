"""Running a user's code: loaded afresh beside its neighbours, and leaving no trace."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from mazerender import inputs, words
from mazerender.errors import InputError, SolverError
from mazerender.spec.values import Code

Function: TypeAlias = Callable[..., Any]

_PACKAGE_FOLDER = str(Path(__file__).parents[2])
_DEEPEST_RECURSION = 10_000  # a recursive search goes as deep as its route is long


@contextmanager
def running(code: Code | Function, who: str) -> Iterator[Function]:
    """Give the user's function to a `with` block, loading it first if it is in a file.

    An exception within the block becomes a SolverError that names `who` and has the user's
    traceback.
    """
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_depth, _DEEPEST_RECURSION))
    try:
        if isinstance(code, Code):
            with _loaded(code, who) as function, _blamed(who):
                yield function
        else:
            with _blamed(who):
                yield code
    finally:
        sys.setrecursionlimit(usual_depth)


@contextmanager
def _blamed(who: str) -> Iterator[None]:
    """Turn whatever is raised within into a SolverError that names `who`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        reason = f"{who} raised {type(error).__name__}: {error}"
        raise SolverError(reason, _users_trace(error)) from error


@contextmanager
def _loaded(code: Code, who: str) -> Iterator[Function]:
    """Run the user's file as a fresh module and give its function. Forget the module afterwards."""
    source = inputs.read_bytes(code.path)
    folder = code.path.absolute().parent
    modules_before = set(sys.modules)
    module = ModuleType(f"mazerender_own_{code.path.stem}")
    module.__file__ = str(code.path)
    sys.path.insert(0, str(folder))
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    try:
        with _blamed(who):
            exec(_compiled(source, module.__file__), vars(module))
        yield _function_in(module, code)
    finally:
        sys.path.remove(str(folder))
        del sys.modules[module.__name__]
        _forget_neighbours(folder, modules_before)


def _function_in(module: ModuleType, code: Code) -> Function:
    """Return the function that `code` names, or raise an error that suggests similar names."""
    functions: dict[str, Function] = {
        name: value for name, value in vars(module).items() if callable(value)
    }
    if code.name not in functions:
        raise InputError(f"{code.path}: {words.unknown('function', code.name, functions)}")
    return functions[code.name]


def _forget_neighbours(folder: Path, modules_before: set[str]) -> None:
    """Unload the modules that were newly imported from `folder`.

    The next solver may lie in another folder, with other modules of the same names.
    """
    for name in set(sys.modules) - modules_before:
        package = name.partition(".")[0]
        if package in modules_before:
            continue
        if (folder / package).is_dir() or (folder / f"{package}.py").exists():
            del sys.modules[name]


@lru_cache(16)
def _compiled(source: bytes, filename: str) -> CodeType:
    return compile(source, filename, "exec", dont_inherit=True)


def _users_trace(error: BaseException) -> str:
    """Return the traceback of an error and of its causes, with only the user's own frames."""
    trace = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = trace
    while link:
        link.stack[:] = [frame for frame in link.stack if _is_users_file(frame.filename)]
        link = link.__cause__ or link.__context__
    return "".join(trace.format())


def _is_users_file(filename: str) -> bool:
    return not filename.startswith(_PACKAGE_FOLDER) and Path(filename).stem != "contextlib"
