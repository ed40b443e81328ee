"""Rules about a skill's frontmatter."""
