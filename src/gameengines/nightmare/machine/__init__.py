"""What runs the program: the board, the scratch copy that a step changes, and the flow of play."""
