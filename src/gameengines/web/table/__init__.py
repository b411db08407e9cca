"""A table for every game in the catalog."""
