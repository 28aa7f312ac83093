"""Running the top level of a user's file, in its worker."""

import __future__

import ast
import sys
from pathlib import Path
from types import ModuleType

from mazerender import inputs, words
from mazerender.errors import InputError, SolverError
from mazerender.trace.own.running.blame import blamed, solver_error
from mazerender.trace.own.running.function import UsersFunction

_DEFINITIONS = ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
_HARMLESS_CALLS = {"dict", "float", "int", "len", "list", "namedtuple", "range", "set", "tuple"}
# LeetCode has these imported beforehand, so the files that people save from it do not.
_LEETCODE_IMPORTS = """
import collections, functools, heapq, itertools, math, sys
from collections import *
from heapq import *
from itertools import *
from math import inf
from typing import List, Optional, Tuple
"""


class LoadedFile:
    """A user's file, run once.

    Many files end in a demonstration that fails here: it asks for input, or opens a maze that is
    not there. After such a line only definitions are run, and `failure` holds its error.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.failure: SolverError | None = None
        self._module = _empty_module(path)
        self._functions: dict[str, UsersFunction] = {}
        source = inputs.read_bytes(path)
        with blamed(str(path)):
            statements = ast.parse(source, str(path)).body
        if any(getattr(statement, "name", "") == "Solution" for statement in statements):
            exec(_LEETCODE_IMPORTS, vars(self._module))
        for statement in statements:
            if self.failure is None or _only_defines(statement):
                self._run(statement)

    def function(self, name: str) -> UsersFunction:
        """Return the function or the method of this name, such as "bfs" or "Solver.solve"."""
        if name not in self._functions:
            self._functions[name] = self._find(name)
        return self._functions[name]

    def _run(self, statement: ast.stmt) -> None:
        # Annotations stay unread, so that one which names a missing type does no harm.
        flags = __future__.annotations.compiler_flag
        try:
            code = compile(ast.Module([statement], []), str(self._path), "exec", flags)
            exec(code, vars(self._module))
        except (Exception, SystemExit) as error:
            self.failure = self.failure or solver_error(str(self._path), error)

    def _find(self, name: str) -> UsersFunction:
        class_name, _, method_name = name.rpartition(".")
        found = getattr(self._module, class_name or name, None)
        if not class_name and callable(found):
            return UsersFunction(found, load_failure=self.failure)
        if isinstance(found, type) and callable(getattr(found, method_name, None)):
            return UsersFunction(found, method_name, self.failure)
        if not self._names():
            raise self.failure or InputError(
                f"{self._path} defines no function; write {name} in it"
            )
        raise InputError(f"{self._path}: {words.unknown('function', name, self._names())}")

    def _names(self) -> list[str]:
        """Return the names of the functions and the public methods that the file defines."""
        names = []
        for name, value in vars(self._module).items():
            if not callable(value) or getattr(value, "__module__", "") != self._module.__name__:
                continue
            if isinstance(value, type):
                names += [f"{name}.{key}" for key in vars(value) if not key.startswith("_")]
            else:
                names.append(name)
        return names


def _empty_module(path: Path) -> ModuleType:
    """Return a module for the file, from which its neighbours and its package can be imported."""
    folder = path.absolute().parent
    sys.path.insert(0, str(folder))
    packages: list[str] = []
    while (folder / "__init__.py").exists() and folder != folder.parent:
        packages.insert(0, folder.name)
        folder = folder.parent
    sys.path.insert(1, str(folder))
    name = ".".join([*packages, path.stem])
    if name in sys.modules:  # such as a file called queue.py
        name = f"users_{path.stem}"
    module = ModuleType(name)
    module.__file__ = str(path.absolute())
    # Outside a package it acts as one, so that `from .util import Queue` finds its neighbour.
    module.__package__ = ".".join(packages) or name
    module.__path__ = [str(path.absolute().parent)]
    sys.modules[name] = module  # so that a neighbour which imports it does not run it again
    sys.argv = [str(path)]
    return module


def _only_defines(statement: ast.stmt) -> bool:
    """Tell whether a statement is an import, a definition, or an assignment of a constant."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return all(ast.unparse(call.func) in _HARMLESS_CALLS for call in calls)
    return isinstance(statement, _DEFINITIONS)
