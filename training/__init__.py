"""Rebuilds the models in `referee/vision/models`, and simulates photos. Not installed."""
