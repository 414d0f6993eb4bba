"""Quizzes, on judging a pot's angle and on choosing a shot."""
