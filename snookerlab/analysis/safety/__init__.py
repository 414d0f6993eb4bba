"""What will it leave? Safeties, break-offs and escapes."""
