"""Matches between plans: one battle, the odds over many, and the exact chances.

`draws` names each kind of chance, and `turns` is the graph of the positions between two characters.
`outcomes` follows one path through that graph, and `listing` follows them all, for `chances`. `battles` plays
with a record.
"""
