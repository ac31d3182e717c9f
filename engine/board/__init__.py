"""Geometry on a flat table: distance, sight, cover, paths and control. It knows no rule pack.

Its modules need shapely, so whatever runs at start imports them only once there is a board.
"""
