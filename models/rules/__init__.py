"""The rule language: what a rule pack can say."""
