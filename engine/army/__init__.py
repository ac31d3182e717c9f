"""Editing an army list, and the limits on it."""
