"""The `unrote` command."""

import os
import sys

from unrote.core.errors import UnroteError


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from unrote.cli.commands import app

    try:
        app(prog_name="unrote")
    except UnroteError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
