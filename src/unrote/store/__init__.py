"""The run folder and its database."""

from unrote.store.database import Outcome, Store, Transcript

__all__ = ["Outcome", "Store", "Transcript"]
