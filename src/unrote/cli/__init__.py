"""The `unrote` command."""

import gc
import io
import os
import sys

from unrote.core.errors import UnroteError


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # Or NumPy's idle threads spin on every core as it loads.
    gc.set_threshold(20_000)  # A run makes millions of short-lived objects, and hardly any cycles.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal's encoding has curly quotes or a minus sign.
    from unrote.cli.commands import app

    try:
        app(prog_name="unrote")
    except UnroteError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # The process is ending, and need not search its modules for garbage.
