"""From text to a checked tree: the source, the grammar, the types, and what can be told without running."""
