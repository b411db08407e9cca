"""Combinatory logic: terms, cards as rewriting rules, and the space in which they are evaluated."""
