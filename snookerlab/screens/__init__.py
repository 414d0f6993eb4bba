"""What the table screens show and ask for, in plain Python, with their JavaScript."""
