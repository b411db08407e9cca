"""Tidying a sheet that was pasted from a chat, a wiki or a mail, into the fields that a clean sheet has.

Releases have read each of these forms, so they stay. Add none: a form that we do not know is refused.

1. `markup` cuts the text into lines, and takes off quoting and code fences.
2. `tables` turns each table into lines that start with their heading.
3. `headings` finds what look like headings on each line.
4. `layout` tells real headings from lines that only mention a field, and gives each line to a field.
5. `plans` takes bullets and numbers off the lines of the plans.
"""
