# House rules of the Thursday club. Every key is optional.
full_reaction: 20
any_order: false
cross_formulas_score: true
compounds:
  # Looked up and agreed at the table.
  - {formula: HArF, name: argon fluorohydride}
  - NO
