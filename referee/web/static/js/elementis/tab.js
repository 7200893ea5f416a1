// Elementis, on the shared frame.

import { h } from "../dom.js";
import { SCREENS } from "../games.js";
import { recall } from "../memory.js";
import { ask } from "../server.js";
import { gameTab } from "../tab.js";
import { gameSetup } from "./options.js";
import { piece } from "./piece.js";
import { playScreen } from "./play.js";
import { questionScreen } from "./question.js";

SCREENS.elementis = playScreen;

const welcome = () => [
  h("div", { class: "four" }, ["F1", "A2", "W4", "E3"].map(piece)),
  h("h2", {}, "Elementis"),
  h("p", { class: "quiet" }, "Fire burns air, air blows earth, earth covers water, and water puts out fire."),
];

export async function elementisTab(about) {
  const { boards, machines } = await ask("elementis/choices");
  return gameTab("elementis", about, {
    welcome,
    setup: (last) => gameSetup(boards, machines, last),
    question: {
      label: "Ask about a position",
      open: () => questionScreen(about, boards, machines),
      isLeftOver: recall("elementis", []).length > 1,
    },
  });
}
