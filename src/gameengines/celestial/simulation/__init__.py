"""Matches between plans: one battle, or the odds over many."""
