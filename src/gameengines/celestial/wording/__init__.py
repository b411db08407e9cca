"""Celestial Gaze in words: the log, the open question and the board."""
