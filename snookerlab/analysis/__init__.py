"""The public questions. `sl.name` is in `<topic>/name.py`; each topic is a page of the manual."""
