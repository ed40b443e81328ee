"""What a skill's scripts need and do, and which of them its steps reach."""
