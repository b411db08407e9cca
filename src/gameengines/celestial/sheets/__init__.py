"""Character sheets as text. Each part of a sheet is read, refused with its line, or noted as left out.

`markup` and `tables` undress the lines, `headings` finds the headings on each, and `layout` gives every
line to a field. `fields`, `patterns`, `slots` and `plan_text` each read one kind of field.
"""
