"""The rules of Bug Battle, and how a hand is scored."""
