"""The screens of War of Bugs."""
