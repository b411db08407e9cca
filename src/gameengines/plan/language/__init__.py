"""From text to a checked tree.

`source` makes typed text plain. `grammar` and `precedence` parse it into a `syntax` tree, which `printer`
turns back. `checker` finds meanings and `types`. Either stage may stop at a `mistake`; `reading` runs both.
`outline` is what can be told of a checked tree without running it, and `shapes` matches one against a
template.
"""
