"""Patterns of proof. Each problem asks for a proof, and for something in it that a rule can grade."""
