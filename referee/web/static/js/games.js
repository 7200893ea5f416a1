// The games, as the shared parts of the page name them.

export const GAMES = {
  molecule: { title: "Molecule", sign: "molecule" },
  scrabble: { title: "Scrabble", sign: "board" },
  elementis: { title: "Elementis", sign: "fire" },
};

/** By game, the function that draws one of its tables. A game's module adds its own. */
export const SCREENS = {};
