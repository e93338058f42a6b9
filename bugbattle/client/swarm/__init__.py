"""The screens of Swarm."""
