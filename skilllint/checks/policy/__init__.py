"""A team's own rules, given as settings. Each module is imported only where its setting is set."""
