"""What is due or on offer at this moment of a battle."""
