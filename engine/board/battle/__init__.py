"""The board of a battle: what it answers, what a player does on it, and what follows."""
