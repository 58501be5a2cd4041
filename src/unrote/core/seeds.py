"""Randomness and identifiers that depend on their inputs alone, never on the process."""

import hashlib
import json
from collections.abc import Iterable
from random import Random

_ENCODER = json.JSONEncoder(sort_keys=True)


def digest(*parts: object) -> str:
    """A hexadecimal hash of JSON-compatible parts."""
    return hashlib.sha256(_ENCODER.encode(parts).encode()).hexdigest()


def digest_of_digests(digests: Iterable[str]) -> str:
    """`digest(list(digests))`, without holding the list."""
    whole = hashlib.sha256(b"[[")
    for place, each in enumerate(digests):
        whole.update(f'{", " if place else ""}"{each}"'.encode())
    whole.update(b"]]")
    return whole.hexdigest()


def seed_from(*parts: object) -> int:
    return int(digest(*parts)[:15], 16)


def rng_from(*parts: object) -> Random:
    """A stream of its own for each tuple of parts, so that neighbouring seeds share nothing."""
    return Random(seed_from(*parts))
