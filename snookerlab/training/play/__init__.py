"""Playing a frame: the computer, a game between people, and the review afterwards."""
