"""Finds the files that a skill names or runs, and where each name leads."""
