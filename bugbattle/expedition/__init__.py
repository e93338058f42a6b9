"""The Expedition: the card game's solo journey. docs/players/expedition.md has it in words."""
