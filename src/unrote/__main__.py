"""Lets `python -m unrote` stand for the command."""

from unrote.cli import main

main()
