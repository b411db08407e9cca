"""Playing well: what a turn can bring, who is ahead, and the bots."""
