"""A course of lessons: the first assessment, and the weeks of practice that follow."""
