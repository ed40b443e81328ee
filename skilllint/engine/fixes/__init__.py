"""Applies fixes in memory, proves them, and only then writes them."""
