"""The rules about what happens once a step has started a script."""
