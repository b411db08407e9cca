"""Wording in two languages, errors, names, what people type, tables and SVG."""
