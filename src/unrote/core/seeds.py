"""Randomness and identifiers that depend on their inputs alone, never on the process."""

import hashlib
import json
from random import Random


def digest(*parts: object) -> str:
    """A hexadecimal hash of JSON-compatible parts."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def seed_from(*parts: object) -> int:
    return int(digest(*parts)[:15], 16)


def rng_from(*parts: object) -> Random:
    """A stream of its own for each tuple of parts, so that neighbouring seeds share nothing."""
    return Random(seed_from(*parts))
