"""Which pen drew each atom, and what its colour is called."""
