"""Playing well: what a text is worth, who is ahead, and the quick bot."""
