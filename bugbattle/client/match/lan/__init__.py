"""What a LAN table adds to its screens: seats, chat and notices."""
