"""What do the rules make of it? Questions that need a frame."""
