"""The parts of `scripts.build_reference`."""
