"""Playing well: what a skill does, what a turn can bring, who is ahead, and the bots."""
