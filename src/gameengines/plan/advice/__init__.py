"""What the compiler tells the writer of a plan.

`diagnosis` names the cause of a mistake, helped by `slips` for habits of typing and by `names` for unknown
names. `refusal` words the error. `warnings` and `indentation` are for plans that compile.
"""
