"""Actions on a unit: moves, arrivals, wounds and battle-shock."""
