"""Has Python run rewritten code: for imported modules, and for the main script."""

from __future__ import annotations

import _warnings
import builtins
import gc
import os
import sys
from _frozen_importlib_external import SourceFileLoader, decode_source

from . import hooks, starting, tape
from .rewriting import rewrite
from .syntax import PLACEHOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType, TracebackType
    from typing import Any

# Modules that work on the program's strings, and that Python or a .pth file may load before us.
_EARLY_MODULES = ("posixpath", "re", "fnmatch", "pathlib", "urllib.parse")
_IGNORE_ALL = ("ignore", None, Warning, None, 0)


def install() -> None:
    if sys.argv[0] == "-c" and sys.version_info >= (3, 13):
        # Python is about to file the text of -c there, which is no work of the program's.
        __import__("linecache")
    for name in _EARLY_MODULES:
        if getattr(sys.modules.get(name), "__file__", "").endswith(".py"):
            _rewrite_loaded(sys.modules[name])
    ordinary_get_code = SourceFileLoader.get_code

    @tape.concealed
    def get_code(loader: Any, fullname: str) -> Any:
        # Errors, warnings and .pyc files all come from the ordinary code.
        code = ordinary_get_code(loader, fullname)
        if code is None or type(loader) is not SourceFileLoader or not tape.would_note():
            return code
        is_main = sys._getframe(2).f_globals.get("__name__") == "runpy"
        return _rewritten(code, loader.get_data(loader.path), is_main)

    setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010 (mypy refuses the assignment)
    if sys.argv[0] not in ("-m", "-", ""):
        sys.setprofile(_take_over_main)


def _rewritten(ordinary: CodeType, source: bytes | str, is_main: bool) -> CodeType:
    try:
        code: CodeType = tape.unnoted(_compile, source, ordinary.co_filename, is_main)
    except (RecursionError, SyntaxError):
        return ordinary  # Nested too deeply, or the source is no longer what was compiled.
    return code


def _compile(source: bytes | str, filename: str, is_main: bool) -> CodeType:
    # The ordinary compilation has given its warnings. Collecting among new nodes is wasted time.
    filters = getattr(sys.modules.get("warnings"), "filters", _warnings.filters)
    filters.insert(0, _IGNORE_ALL)
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        if is_main and "strbench:" in (text := _text(source)):
            source = starting.marked(text, filename)
        tree = rewrite(starting.parse(source, filename), is_main)
        code = _linked(compile(tree, filename, "exec", dont_inherit=True))
        del tree
    finally:
        filters.remove(_IGNORE_ALL)
        if was_collecting:
            gc.enable()
    starting.settle([code])
    return code


def _text(source: bytes | str) -> str:
    if isinstance(source, str):
        return source
    if b"coding" in b"".join(source.split(b"\n", 2)[:2]):
        return decode_source(source)  # Only then, as it imports tokenize, which is slow to rewrite.
    return source.decode().removeprefix("\ufeff")


def _linked(code: CodeType) -> CodeType:
    constants = [
        _linked(item) if type(item) is starting.CODE else hooks if _is_placeholder(item) else item
        for item in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))


def _is_placeholder(constant: object) -> bool:
    return type(constant) is str and constant == PLACEHOLDER


def _rewrite_loaded(module: Any) -> None:
    """Gives rewritten code to the functions of a module that has already run."""
    functions = [
        item
        for item in gc.get_referrers(vars(module))
        if type(item) is type(install) and item.__code__.co_filename != "<string>"
    ]
    if not functions:
        return
    with open(module.__file__, "rb") as file:
        codes = [_compile(file.read(), functions[0].__code__.co_filename, False)]
    for code in codes:
        codes += [item for item in code.co_consts if type(item) is starting.CODE]
    by_place = {(code.co_qualname, code.co_firstlineno, code.co_freevars): code for code in codes}
    for function in functions:
        old = function.__code__
        if old.co_name != "<lambda>":
            place = old.co_qualname, old.co_firstlineno, old.co_freevars
            function.__code__ = by_place.get(place, old)


def leave_imports_out() -> None:
    builtins.__import__ = tape.muted(builtins.__import__)


def _take_over_main(frame: FrameType, event: str, _argument: object) -> None:
    """No import hook sees a script or -c. So wait for its first instruction, and run instead."""
    if event != "call" or frame.f_globals.get("__name__") != "__main__":
        return
    sys.setprofile(None)
    if frame.f_back is not None:
        return  # A folder or an archive, which runpy has loaded.
    source: bytes | str
    if sys.argv[0] == "-c":
        source = sys.orig_argv[-len(sys.argv)]
        if source.startswith("-"):  # The text is attached to its option.
            source = source.partition("c")[2]
    elif os.path.isfile(frame.f_code.co_filename) and not sys.argv[0].endswith(".pyc"):
        with open(frame.f_code.co_filename, "rb") as file:
            source = file.read()
    else:
        return
    code = _rewritten(frame.f_code, source, True)
    _register_source(code, source)
    try:
        sys.call_tracing(exec, (code, frame.f_globals))
    except BaseException as error:
        tape.conceal(error)
        if not isinstance(error, SystemExit):
            _report_without(frame)
        raise
    raise SystemExit


def _register_source(code: CodeType, source: bytes | str) -> None:
    """From Python 3.13, tracebacks show the lines of -c, which are filed by code object."""
    register = getattr(sys.modules.get("linecache"), "_register_code", None)
    if register and sys.argv[0] == "-c":
        register(code, source, "<string>")


def _report_without(frame: FrameType) -> None:
    """The exception leaves through the frame of the ordinary script, which has run no line."""
    report = sys.excepthook

    def excepthook(kind: Any, error: BaseException, entry: TracebackType | None) -> None:
        sys.excepthook = report
        while entry and entry.tb_frame is frame:
            entry = entry.tb_next
        error.__traceback__ = entry
        if report is sys.__excepthook__:  # It may be written in Python, but is not the program.
            tape.unnoted(report, kind, error, entry)
        else:
            report(kind, error, entry)

    sys.excepthook = excepthook
