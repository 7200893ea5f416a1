// The moves that lay no tile, each with the panel that asks for it.

import { button, choice, fill, form, h, icon, textField } from "../dom.js";
import { openPanel } from "../panel.js";
import { confirmPanel } from "../table.js";
import { key, tile, tileKeys, toolKey } from "./tile.js";

const RACK = 7;

/** `text` is the move as a record has it. Gives whether it was made. */
export const move = (table, label, text, player = null) =>
  table.change(label, "scrabble/move", {
    move: text,
    player,
    left: table.screen.clock.running ? table.screen.clock.left : null,
  });

export function passPanel(table) {
  const words = "The game ends when everyone has passed twice in a row.";
  confirmPanel(`${table.state.to_move} passes?`, words, "Pass", () => move(table, "The pass", "pass"));
}

export function exchangePanel(table) {
  const { to_move, view } = table.state;
  const exchange = (what) => move(table, "The exchange", `exchange ${what}`);
  // Where the referee deals, it must know which tiles go back.
  if (view.rack) return tilesPanel(`${to_move} puts back`, view.set, "Exchange", exchange);
  const counts = Array.from({ length: RACK }, (_, less) => [less + 1, less + 1]);
  const choose = async (count) => (await exchange(count)) && panel.close();
  const panel = openPanel(
    `How many tiles does ${to_move} exchange?`,
    choice("Tiles", counts, null, choose, "digits"),
  );
}

export function leftPanel(table, player) {
  const leave = (tiles) => move(table, "The rack", `left ${tiles}`, player);
  tilesPanel(`Tiles left to ${player}`, table.state.view.set, "Subtract these", leave);
}

function tilesPanel(title, set, verb, act) {
  const [chosen, rack] = [[], h("div", { class: "tiles rack", "aria-live": "polite" })];
  const draw = () => fill(rack, chosen.length ? chosen.map((cell) => tile(cell, set)) : "Tap each tile.");
  const add = (cell) => (chosen.length < RACK && chosen.push(cell), draw());
  const panel = openPanel(
    title,
    rack,
    h(
      "div",
      { class: "keys" },
      tileKeys(set, "Add", add),
      key("Add a blank", () => add("*"), tile("*", set)),
      toolKey("Erase", () => (chosen.pop(), draw()), icon("erase")),
    ),
    button(
      { class: "primary large", onclick: async () => (await act(chosen.join())) && panel.close() },
      verb,
    ),
  );
  draw();
}

export function challengePanel(table) {
  const by = (player) => {
    const onclick = async () => (await move(table, "The challenge", "challenge", player)) && panel.close();
    return button({ class: "primary large", onclick }, `${player} challenges`);
  };
  const panel = openPanel(
    "Challenge the last play?",
    h("p", {}, "If it is not valid, its tiles come off. If it is, the challenger loses a turn."),
    table.state.view.challengers.map(by),
  );
}

/** After a challenge that took the play off, that challenge is taken back first. */
export function acceptPanel(table, formula, wasChallenged) {
  const name = textField("Its name, if you know it", { maxlength: table.about.name_length });
  const accept = async () => {
    if (wasChallenged && !(await table.undo())) return;
    wasChallenged = false;
    if (await move(table, "The compound", `accept ${formula} ${name.value}`)) panel.close();
  };
  const panel = openPanel(
    `Accept ${formula}?`,
    h("p", {}, "If everyone at the table agrees that it is real, it counts for the rest of this game."),
    form({ class: "stack" }, accept, name, h("button", { class: "primary large" }, "Accept")),
  );
}
