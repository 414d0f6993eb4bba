"""Plain frozen values: the table, the balls, a stroke, and their file forms."""
