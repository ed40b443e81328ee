"""What a framework asks of its fields, manifests and files. Checks import a module only where it applies."""
