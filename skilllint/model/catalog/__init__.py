"""Skills among other skills: which of them each runtime finds, keeps and has room to list."""
