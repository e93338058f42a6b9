"""A learner at a card table: questions, explanations, and the game that finds their level."""
