"""The table and where the models stand on it."""
