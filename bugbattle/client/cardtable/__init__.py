"""Bug Battle on screen: the card table, its lessons and questions, the field guide and the rules."""
