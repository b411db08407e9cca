"""Tournaments between entrants' files.

`running` plays a whole tournament. `lasting` plays one of the `rounds` of a knock-out that is stored as a
`ledger`. Both read `entries` and play `matches`; `report` shows the results, and `site` makes their pages.
"""
