"""Celestial Gaze in words and pictures."""
