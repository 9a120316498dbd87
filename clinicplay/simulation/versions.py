"""What played a study's games. A version is a checksum of code, so nobody has to remember to raise it."""

import hashlib
import inspect
import re
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle

from clinicplay.bots import BOTS, EXPERTS

Parts = dict[str, str]
"""A checksum for each function and value that a piece of a user's code reaches, by its name."""

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"(?m)^ *(?:from (clinicplay[\w.]*) import (\([^)]*\)|.*)|import (clinicplay[\w.]*))")
_LAYERS_OF_BOTS = ("bots", "solvers")
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)


def bot_version(name: str, game: str) -> str:
    return _version_of_module(f"clinicplay.bots.{(BOTS[name].function or EXPERTS[game]).partition(':')[0]}")


@cache
def engine_version(game: str) -> str:
    """Of all the code that can bear on a game. It has every bot's too, as a user's own may call them by name."""
    folders = ("core", "clinic" if game == "clinic" else "sabbath", *_LAYERS_OF_BOTS)
    return _of_files([_PACKAGE / "simulation/trials.py", *_files_in(folders)])


def sources_of(module: str) -> set[Path]:
    """The files of the bots and solvers that a module imports, however indirectly, with the data beside them."""
    found, waiting = set[Path](), [module]
    while waiting:
        path = _file_of(waiting.pop())
        if path is None or path in found:
            continue
        found.add(path)
        text = path.read_text(encoding="utf-8")
        if re.search(r"(?<!def )bot_named\(", text) and path != _PACKAGE / "bots/__init__.py":
            return set(_files_in(_LAYERS_OF_BOTS))  # it calls other bots by name
        for package, names, whole in _IMPORT.findall(text):
            waiting += [package or whole, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    return found | {data for folder in {path.parent for path in found} for data in folder.glob("*.json")}


def _file_of(module: str) -> Path | None:
    steps = module.split(".")[1:]
    if not steps or steps[0] not in _LAYERS_OF_BOTS or not steps[-1].islower():
        return None
    path = _PACKAGE.joinpath(*steps)
    return next((each for each in (path.with_suffix(".py"), path / "__init__.py") if each.is_file()), None)


@cache
def _version_of_module(module: str) -> str:
    return _of_files(sources_of(module))


def _files_in(folders: Iterable[str]) -> list[Path]:
    return [
        path for name in folders for path in (_PACKAGE / name).rglob("*") if path.suffix in (".py", ".json", ".csv")
    ]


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
        return (code.co_qualname, _version_of_module(module)), within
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
