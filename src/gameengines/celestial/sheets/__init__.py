"""Character sheets as text. Each part of a sheet is read, refused with its line, or noted as left out.

A sheet is a few fields, each under a heading, which `character` reads in four steps:

1. `markup` and `tables` cut the text into lines, less what a chat, wiki or mail has put around them.
2. `headings` finds what look like headings on each line.
3. `layout` says which of them count, and gives each line to a field.
4. `fields` (names and figures), `patterns`, `skills` and `plans` each read one kind of field.
"""
