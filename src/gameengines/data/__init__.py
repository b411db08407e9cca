"""Plain data: the strict codec, schemas, and the one place that reads and writes files."""
