"""The screens that both games share: main menu, match setup, settings and result."""
