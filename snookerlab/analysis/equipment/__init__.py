"""What does the table do? Pockets, pace and the checks against measurement."""
