"""Builds the models of `referee.vision`: a simulated camera and a training loop, then a package a game."""
