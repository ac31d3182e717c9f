"""Using a rule: its timing, picks, price, triggers and outcomes."""
