"""Measures how many of the findings on public repositories are true. See docs/ecosystem.md."""
