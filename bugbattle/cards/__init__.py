"""Bug Battle, the card game: deck, matching, rules and bots."""
