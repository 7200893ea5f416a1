compounds:
  - {formula: HArF, name: argon fluorohydride, organic: false}
  - {formula: NaCl3, ions: [Na+, Cl3^-]}
