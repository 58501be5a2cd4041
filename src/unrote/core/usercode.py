"""Loading a Python file that the user names, and saying where in it a fault lies."""

import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from unrote.core.errors import UnroteError
from unrote.core.seeds import digest


class _Uncached(SourceFileLoader):
    """Cached bytecode would litter the user's folder, and can miss an edit made within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def imported(path: Path) -> ModuleType:
    if not path.is_file():
        raise UnroteError(f"Cannot read {path}: there is no such file.")
    module = ModuleType(f"unrote_user_{digest(str(path.resolve()))[:12]}")
    module.__file__, folder = str(path), str(path.resolve().parent)
    sys.modules[module.__name__] = module  # dataclasses looks its classes' module up there
    if folder not in sys.path:
        sys.path.append(folder)  # It may import the files beside it, as a script may.
    try:
        _Uncached(module.__name__, str(path)).exec_module(module)
    except (Exception, SystemExit) as error:
        raise located(error, str(path)) from error
    return module


def located(error: BaseException, file: str, line: int | None = None) -> UnroteError:
    """At the innermost line of `file` that the error passed through, or else at `line`."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    cause, line = str(error), lines[-1] if lines else line
    if isinstance(error, SyntaxError):
        file, line, cause = error.filename or file, error.lineno, error.msg
    return UnroteError(f"{file}{f', line {line}' if line else ''}: {type(error).__name__}: {cause.rstrip('.')}.")
