"""The model of a game. Users import these names from `gameengines` itself."""
