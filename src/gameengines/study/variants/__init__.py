"""The study of a game's variants.

`running` shares out the `experiments`; `findings` sums what they saw into `estimates`; and `report` shows
those, with `wording` and `plots`.
"""
