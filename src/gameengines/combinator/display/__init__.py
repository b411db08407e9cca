"""Battle Combinator in words and pictures."""
