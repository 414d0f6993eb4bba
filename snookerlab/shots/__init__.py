"""The intention behind a stroke: the pot, how to aim it, its chance and its description."""
