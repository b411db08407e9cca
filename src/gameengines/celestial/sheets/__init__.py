"""Character sheets as text: `layout` finds the fields in a sheet, and `fields` reads each one."""
