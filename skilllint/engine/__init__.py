"""Runs the checks, and turns their findings into a report, fixes or a rename."""
