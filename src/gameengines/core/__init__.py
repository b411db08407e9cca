"""What every game shares. Users import these names from `gameengines` itself."""
