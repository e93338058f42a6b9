"""Announcing and finding tables with mDNS."""
