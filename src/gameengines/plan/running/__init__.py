"""From a checked tree to a choice.

`compiler` makes closures, with those of `calls` and `operators`. They count their work in the `runtime`,
and `deciding` runs as few of them as a decision needs. `stack` finds room for a deep plan.
"""
