"""A simulator for Celestial Gaze. The browser keeps the work, and the server keeps nothing."""
