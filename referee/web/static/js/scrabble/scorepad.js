// The scorepad: a column for each player, with the newest turns at the top.

import { button, h, sentence } from "../dom.js";
import { openPanel } from "../panel.js";
import { lines } from "../verdict.js";

function entry({ label, points, total, headline, steps, objection }) {
  const why = objection ? [sentence(objection)] : steps;
  return button(
    { "aria-label": headline, onclick: () => openPanel(label, h("p", {}, headline), lines(why)) },
    h("span", {}, label),
    h("span", { class: "quiet" }, `+${points}`),
    h("b", {}, total),
  );
}

export function scorepad({ scores }, turns) {
  const names = scores.map(([name]) => name);
  const rounds = [];
  let seatBefore = Infinity;
  for (const turn of turns) {
    const seat = names.indexOf(turn.player);
    if (seat <= seatBefore) rounds.unshift([]);
    rounds[0][(seatBefore = seat)] = entry(turn);
  }
  const row = (cell) => h("tr", {}, names.map(cell));
  return (
    turns.length > 0 &&
    h(
      "table",
      { "aria-label": "Scorepad" },
      row((name) => h("th", { scope: "col" }, h("bdi", {}, name))),
      rounds.map((round) => row((_, seat) => h("td", {}, round[seat]))),
    )
  );
}
