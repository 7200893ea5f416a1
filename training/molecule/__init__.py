"""Simulated sheets of Molecule, and the training of the models that read them."""
