"""Making a race: changing it, pricing its bugs, and trying it against the shipped ones."""
