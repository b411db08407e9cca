"""How a match runs: its board, and the frames that take it from one question to the next."""
