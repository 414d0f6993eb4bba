"""The web server, which offers the interactive pages and games between two phones by link."""
