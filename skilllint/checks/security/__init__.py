"""Text that hides something, harms its reader or gives its author away."""
