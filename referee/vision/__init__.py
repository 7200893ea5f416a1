"""From a photo to a Molecule sheet: page, rings, pens, digits."""
