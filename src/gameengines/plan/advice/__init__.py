"""What the compiler tells a writer: the cause of a mistake, the mended line, and warnings."""
