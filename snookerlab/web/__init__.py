"""The screens on a web server, with games between two phones by link."""
