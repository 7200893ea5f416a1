"""The Python interface: the same verdicts as the command line."""
