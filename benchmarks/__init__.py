"""Measurements against a peer in the same run. Each runs as `python -m benchmarks.NAME`."""
