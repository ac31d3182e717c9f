"""Missions and victory points."""
