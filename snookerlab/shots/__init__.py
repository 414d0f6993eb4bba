"""What is meant by a stroke: aiming it, its chance, and its name in words."""
