"""The compiled engine, its batches and its results."""
