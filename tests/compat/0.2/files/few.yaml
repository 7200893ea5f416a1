tiles:
  H: {count: 9, points: 1}
  O: {count: 7, points: 1}
  C: {count: 2, points: 2}
  Cl: {count: 2, points: 3}
  blank: {count: 1, points: 0}
