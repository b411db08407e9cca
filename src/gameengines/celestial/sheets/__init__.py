"""Character sheets as text. Each part of a sheet is read, refused with its line, or noted as left out.

Reading goes in three steps:

1. Each line is classified by itself: `markup`, `tables` and `headings`.
2. `layout` gives each line to one of the `sections`, asking `outline` which headings count.
3. Each field is read from its lines: `fields`, `patterns`, `slots` (with `skill_list`) and `plan_text`.
"""
