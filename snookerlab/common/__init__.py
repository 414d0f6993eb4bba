"""What knows nothing of snooker: errors, checks, units, text, files, display and workers."""
