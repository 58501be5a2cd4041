"""For each family, another route to its answer. See `tests.families.audit`."""
