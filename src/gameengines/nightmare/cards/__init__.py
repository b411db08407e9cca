"""What a card is, and every card of the game."""
