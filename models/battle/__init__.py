"""A battle's state, the actions on it, its log and its plans."""
