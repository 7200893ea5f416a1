"""Real handwriting, rings and paper, read from a folder that is not part of the project."""
