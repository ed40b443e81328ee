"""Reads whole shell scripts, from the commands that `syntax/shell.py` finds."""
