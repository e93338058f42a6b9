"""The screens of Bug Battle."""
