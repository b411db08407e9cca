"""Character sheets as text. Each part of a sheet is read, refused with its line, or noted as left out.

`grammar` defines a clean sheet, and cuts one into its fields. Any other text is tidied into the same fields
by `pasted`. Then `fields` (names and figures), `patterns` and `skills` each read one kind of field, and
`character` puts them together.
"""
