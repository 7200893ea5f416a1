# Agreed in May
full_reaction: 20
compounds:
  - NO   # nitric oxide
  - {formula: HArF, name: argon fluorohydride, organic: false}
  - {formula: NaCl3, biological: true, ions: [Na+, Cl3^-]}
