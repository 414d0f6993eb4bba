"""The search for a stroke, looking ahead, and the value of what a stroke leaves."""
