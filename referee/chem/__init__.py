"""Elements, formulas and the reference of compounds."""
