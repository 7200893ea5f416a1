// The choices that several panels offer: a number, a player, a pen.

import { choice, h, icon } from "../dom.js";
import { mark } from "../marks.js";

export const VALUES = [1, 2, 3, 4, 5];

export const digits = (label, values, chosen, choose) =>
  choice(
    label,
    values.map((value) => [value, value]),
    chosen,
    choose,
    "digits",
  );

export const players = (view, chosen, choose) =>
  choice(
    "Player",
    view.players.map((one) => [one.player, mark(one), h("bdi", {}, one.player)]),
    chosen,
    choose,
    "chips",
  );

export const swatches = (pens) =>
  Object.entries(pens).map(([pen, colour]) => [pen, mark({ seat: 0, colour }), pen]);

export function otherPens({ view, table }, chosen, choose) {
  const unused = swatches(table.about.pens).filter(
    ([pen]) => !view.players.some((one) => [one.pen, one.player].includes(pen)),
  );
  return choice("Another pen", unused, chosen, choose, "chips");
}

export const more = (summary, ...children) =>
  h(
    "details",
    { class: "more" },
    h("summary", {}, summary, icon("next")),
    h("div", { class: "stack" }, children),
  );
