"""The `unrote` command."""

import io
import os
import sys

from unrote.core.errors import UnroteError


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal's encoding has curly quotes or a minus sign.
    from unrote.cli.commands import app

    try:
        app(prog_name="unrote")
    except UnroteError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
