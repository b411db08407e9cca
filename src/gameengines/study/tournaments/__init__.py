"""Tournaments between entrants' files.

`running` reads the `entries` and pairs them in `matches`; `report` shows the results, and writes the `site`.
"""
