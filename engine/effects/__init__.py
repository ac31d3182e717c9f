"""Which rules are in force in a battle, and what they do to each unit."""
