"""Reads Python scripts, with the same results on every version of Python. Nothing is run."""
