"""An attack as the odds engine takes it, and its answer."""
