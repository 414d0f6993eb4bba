"""Drills made to measure: tasks, their generator, and their files and codes."""
