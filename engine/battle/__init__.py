"""The reducer: what each action does to a battle."""
