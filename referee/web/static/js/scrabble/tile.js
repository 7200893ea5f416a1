// A tile, and the keys that choose one.

import { button, h } from "../dom.js";
import { openPanel } from "../panel.js";

/** `cell` is `H`, `H*` for a blank that is played, or `*`. `set` is what the referee says of the tiles. */
export function tile(cell, set, kind = null) {
  if (cell === "*") return h("span", { class: ["tile", kind] }, "★");
  const symbol = cell.replace("*", "");
  const points = symbol === cell ? set.tiles.find(([other]) => other === symbol)?.[1] : "★";
  return h(
    "span",
    { class: ["tile", kind, symbol !== cell && "blank"] },
    symbol,
    h("small", { "aria-hidden": true }, points),
  );
}

export const key = (label, onclick, content) =>
  button({ class: "bare", "aria-label": label, title: label, "data-key": label, onclick }, content);

export const toolKey = (label, onclick, sign) => key(label, onclick, h("span", { class: "tile tool" }, sign));

export const tileKeys = (set, verb, choose) =>
  set.tiles.map(([symbol]) => key(`${verb} ${symbol}`, () => choose(symbol), tile(symbol, set)));

/** Offers every element, those of the bag first. `star` makes them blanks. */
export function elementPanel(title, set, star, choose) {
  const one = (symbol) =>
    key(
      `${symbol}, ${set.elements[symbol]}`,
      () => (panel.close(), choose(symbol + star)),
      tile(symbol + star, set),
    );
  const usual = set.tiles.map(([symbol]) => symbol);
  const others = Object.keys(set.elements).filter((symbol) => !usual.includes(symbol));
  const panel = openPanel(
    title,
    h("div", { class: "keys" }, usual.map(one)),
    h("h3", {}, "Other elements"),
    h("div", { class: "keys" }, others.sort().map(one)),
  );
}
