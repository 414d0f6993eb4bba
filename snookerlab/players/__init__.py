"""Players, the preset standards of play, and the model of a player's errors."""
