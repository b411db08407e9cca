"""From a checked tree to a choice: closures, and the limits on their work."""
