"""Everything that numba compiles. Nothing here allocates, raises or reads a global table."""
