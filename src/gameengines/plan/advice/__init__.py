"""What the compiler tells a writer.

`diagnosis` names a mistake's cause. `signs` (for the parser's mistakes) and `meanings` (for the checker's)
propose `fixes`, drawing on `habits` from other languages and on `guessing` at names. `mending` tries those,
and words the error. `warnings`, with `indentation`, is for plans that compile.
"""
