// Molecular Scrabble, on the shared frame.

import { h } from "../dom.js";
import { SCREENS } from "../games.js";
import { recall } from "../memory.js";
import { gameTab } from "../tab.js";
import { gameSetup } from "./modes.js";
import { playScreen } from "./play.js";
import { questionScreen } from "./question.js";

SCREENS.scrabble = playScreen;

const welcome = () => [
  h(
    "div",
    { class: "tiles large", "aria-hidden": true },
    ["Na", "O", "H"].map((symbol) => h("span", { class: "tile" }, symbol)),
  ),
  h("h2", {}, "Molecular Scrabble"),
  h("p", { class: "quiet" }, "Play with your own tiles. The referee checks each play and keeps the score."),
];

export const scrabbleTab = (about) =>
  gameTab("scrabble", about, {
    welcome,
    setup: gameSetup,
    question: {
      label: "Ask about a play",
      open: () => questionScreen(about),
      isLeftOver: Object.keys(recall("scrabble", []).at(-1)?.tiles ?? {}).length > 0,
    },
  });
