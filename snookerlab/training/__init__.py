"""Practice: routines, drills, the log and what it shows."""
