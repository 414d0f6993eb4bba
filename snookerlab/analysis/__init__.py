"""The public questions. `sl.name` is in `<topic>/name.py`, and the topics are pages of the manual."""
