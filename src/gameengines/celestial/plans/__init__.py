"""Celestial Gaze in the plan language."""
