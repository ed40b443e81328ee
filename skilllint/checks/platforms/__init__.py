"""Rules about the systems and shells on which a skill says that it works."""
