"""Programs as they were written against earlier releases, which must keep working."""
