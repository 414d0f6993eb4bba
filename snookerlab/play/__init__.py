"""Playing frames: against the computer, between computers, or with a friend by pasted codes."""
