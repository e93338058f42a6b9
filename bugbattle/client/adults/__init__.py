"""The adults' corner: levels, names, the class and its records."""
