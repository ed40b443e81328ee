"""Rules about where skills lie, and how they affect each other."""
