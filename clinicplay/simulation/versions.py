"""What played a study's games. A version is a checksum of code, so nobody has to remember to raise it."""

import hashlib
import inspect
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle

Parts = dict[str, str]
"""A checksum for each function and value that a piece of a user's code reaches, by its name."""

_PACKAGE = Path(__file__).parents[1]
_CODE_AND_DATA = (".py", ".json", ".csv")
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)


def bot_version(game: str) -> str:
    """One for all of a game's bots, as they build on each other and on the solvers."""
    return _of_folders(game, "bots", "solvers")


def engine_version(game: str) -> str:
    """Of all the code that can bear on a game. It has the bots' too, as a user's own may call them by name."""
    rules = _of_folders(game, "core", "clinic" if game == "clinic" else "sabbath")
    return _checksum((rules, bot_version(game), _of_files([_PACKAGE / "simulation/trials.py"])))


@cache
def _of_folders(game: str, *folders: str) -> str:
    """What lies in a folder called `clinic` has no bearing on the other games."""
    found = (path for name in folders for path in (_PACKAGE / name).rglob("*") if path.suffix in _CODE_AND_DATA)
    return _of_files(path for path in found if game == "clinic" or "clinic" not in path.relative_to(_PACKAGE).parts)


def _of_files(paths: Iterable[Path]) -> str:
    return _checksum(sorted(_checksum(path.read_bytes().splitlines()) for path in paths))


def _checksum(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=6).hexdigest()


def parts_of(thing: object) -> Parts:
    """Of a user's bot, measure, expansion or ability. Where it is written, and its comments, make no difference."""
    try:
        return dict(_parts("it", thing, {}))
    except RecursionError:
        return {"it": "too deep"}


def _parts(name: str, value: Any, seen: dict[int, object]) -> Iterator[tuple[str, str]]:
    if isinstance(value, _PLAIN):
        yield name, _checksum(value)
    elif id(value) not in seen:
        seen[id(value)] = value
        own, within = _opened(value, seen)
        yield name, _checksum(own)
        for key, each in within.items():
            yield from _parts(f"{name}.{key}", each, seen)


def _opened(value: Any, seen: dict[int, object]) -> tuple[object, Mapping[str, Any]]:
    """What a value is by itself, and the named values that it reaches."""
    if isinstance(value, FunctionType):
        return _opened_function(value)
    if isinstance(value, MethodType):
        return "method", {"function": value.__func__, "self": value.__self__}
    if isinstance(value, partial):
        return "partial", {
            "function": value.func,
            **{str(at): each for at, each in enumerate(value.args)},
        } | value.keywords
    if isinstance(value, staticmethod | classmethod | property):
        return "method", {"function": value.fget if isinstance(value, property) else value.__func__}
    if isinstance(value, ModuleType):
        return _of_files([Path(str(value.__file__))]) if _is_users(value) else value.__name__, {}
    if isinstance(value, type):
        members = {key: each for kind in value.__mro__[::-1] if _is_users(kind) for key, each in vars(kind).items()}
        return value.__name__, {key: each for key, each in members.items() if callable(each) or key[:1] != "_"}
    if isinstance(value, dict | list | tuple | set | frozenset):
        items = value.items() if isinstance(value, dict) else value
        contents = [list(_parts("", item, seen)) for item in items]
        return sorted(contents) if isinstance(value, set | frozenset) else contents, {}
    if _is_users(type(value)) and hasattr(value, "__dict__"):
        return "object", {"class": type(value), **vars(value)}
    with suppress(Exception):
        return hashlib.blake2b(cloudpickle.dumps(value)).hexdigest(), {"function": getattr(value, "__wrapped__", None)}
    return type(value).__name__, {}


def _opened_function(function: FunctionType) -> tuple[object, Mapping[str, Any]]:
    code, module = function.__code__, str(function.__globals__.get("__name__"))
    within = {f"default {at}": each for at, each in enumerate(function.__defaults__ or ())}
    within |= function.__kwdefaults__ or {}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the cell is empty
            within[name] = cell.cell_contents
    if module.startswith("clinicplay."):
        return (code.co_qualname, bot_version("clinic")), within
    if not code.co_filename.startswith(_LIBRARIES):
        within |= {name: function.__globals__[name] for name in _names_in(code) if name in function.__globals__}
    return _instructions(code), within


def _instructions(code: CodeType) -> object:
    constants = [
        _instructions(each)
        if isinstance(each, CodeType)
        else sorted(map(ascii, each))
        if type(each) is frozenset
        else each
        for each in code.co_consts
    ]
    return code.co_code, constants, code.co_names


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names_in(each)


def _is_users(thing: type | ModuleType) -> bool:
    """Whether a class or a module comes from a cell or a script, and not from an installed package."""
    module = thing if isinstance(thing, ModuleType) else inspect.getmodule(thing)
    if module is None or module.__name__ == "__main__":
        return isinstance(thing, type)
    file = getattr(module, "__file__", None)
    return bool(file) and not str(file).startswith((*_LIBRARIES, str(_PACKAGE))) and Path(str(file)).is_file()
