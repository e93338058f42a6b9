"""What is allowed in a battle, and what each action does."""
