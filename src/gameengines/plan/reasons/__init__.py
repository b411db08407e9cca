"""Why a plan chose as it did: at one decision, over a game, and over many."""
