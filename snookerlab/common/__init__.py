"""General helpers with no snooker in them: errors, checks, units, text, files, display, workers."""
