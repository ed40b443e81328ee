"""Rules about what a skill loses on the way from its folder to its users."""
