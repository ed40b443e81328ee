"""Rules about where skills are placed and how they affect each other."""
