"""Reads the structure of a Markdown text, its links and the skills that it lists."""
