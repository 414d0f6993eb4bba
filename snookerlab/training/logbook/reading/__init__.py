"""From the cells of a spreadsheet to the entries of a log. `reader` is the way in."""
