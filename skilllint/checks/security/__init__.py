"""Security rules: secrets, hidden text, harmful commands and paths in the author's home folder."""
