"""One unit of a battle against another, with the rules that bear on it."""
