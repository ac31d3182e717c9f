"""Mission cards, victory points and the actions on them."""
