compounds:
  - {formula: KCl3, name: potassium trichloride}
  - KCl5
