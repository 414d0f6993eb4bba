"""Questions about strokes, answered by simulation."""
