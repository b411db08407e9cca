"""Tournaments between entrants' files.

`running` plays a whole one, and `lasting` the next round of one that a `ledger` keeps.
Each reads the `entries` and pairs them in `matches`; `report` shows the results, and writes the `site`.
"""
