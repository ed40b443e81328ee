"""The only code that reads the disk or runs git."""
