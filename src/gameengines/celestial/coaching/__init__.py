"""A coach for builds: why a character loses, and what would do better.

`builds` is a character as the search sees it, and `changes` makes new ones. `racing` plays them against a
field and keeps the best. `logs` adds up what happened in matches, and `diagnosis` finds the causes in that.
`session` searches, `measuring` gives the best their true `rates`, and `report` words the result.
"""
