"""The structure of a Markdown text, and the paths and names that it mentions."""
