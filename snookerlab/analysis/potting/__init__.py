"""Will it go in? Aiming, pot chances and their maps."""
