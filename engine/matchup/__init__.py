"""Any two units set against each other, in a battle or outside one, with what the player sets."""
