"""Parsers from text to structure that accept any input. Nothing here knows a rule or touches the disk."""
