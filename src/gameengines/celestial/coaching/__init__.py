"""A coach for builds: why a character loses, and what would do better.

`builds` is a character as the search sees it, and `changes` makes new ones. `racing` plays them against a
field and keeps the best. `diagnosis` reads logs. `session` puts those together, and `report` words the
result.
"""
