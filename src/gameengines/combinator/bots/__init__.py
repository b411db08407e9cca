"""Opponents, the exact solver, and the puzzles that it finds."""
