"""Rules about the files and skills that a skill refers to."""
