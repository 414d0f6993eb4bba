"""The referee: three rule sets, for one stroke or a million. docs/rules.md numbers the rules."""
