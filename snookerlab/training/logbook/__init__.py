"""The practice log: reading it, writing a blank one, and what it shows."""
