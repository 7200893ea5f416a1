// The board, always whole, so that it never moves under a finger. A square is its number in reading order,
// and tiles are an object of cells by square, such as `{ 112: "O*" }`.

import { ARROWS, button, clamp, fill, h, icon } from "../dom.js";
import { tile } from "./tile.js";

export const SIDE = 15;
const CENTRE = (SIDE * SIDE) >> 1;
const COLUMNS = [..."ABCDEFGHIJKLMNO"];
const PREMIUMS = {
  d: ["2t", "double tile"],
  t: ["3t", "triple tile"],
  D: ["2f", "double formula"],
  T: ["3f", "triple formula"],
};
// In squares. A tap that slips is shorter.
const SWIPE = 1.2;

export const rowOf = (square) => Math.floor(square / SIDE);
export const columnOf = (square) => square % SIDE;
export const nameOf = (square) => COLUMNS[columnOf(square)] + (rowOf(square) + 1);
/** From `G8`, or from `8G`. */
export const squareOf = (name) => COLUMNS.indexOf(name.match(/[A-O]/)[0]) + (name.match(/\d+/)[0] - 1) * SIDE;

export const tilesOf = (rows) =>
  Object.fromEntries([...rows.flat().entries()].filter(([, cell]) => cell !== "."));
export const rowsOf = (tiles) => COLUMNS.map((_, y) => COLUMNS.map((_, x) => tiles[y * SIDE + x] ?? "."));
export const byName = (tiles) =>
  Object.fromEntries(Object.entries(tiles).map(([square, cell]) => [nameOf(square), cell]));

export class Board {
  /** `onTap(square, down)` is given a direction only by a swipe. */
  constructor(onTap) {
    this.onTap = onTap;
    this.focus = CENTRE;
    this.squares = Array.from({ length: SIDE * SIDE }, (_, square) =>
      button({
        onclick: () => this.swiped || this.tap(square),
        onpointerdown: (event) => this.follow(square, event),
      }),
    );
    this.columns = COLUMNS.map((letter) => h("span", { "aria-hidden": true }, letter));
    this.rows = COLUMNS.map((_, row) => h("span", { "aria-hidden": true }, row + 1));
    this.element = h(
      "div",
      { class: "squares", role: "group", "aria-label": "Board", onkeydown: (event) => this.walk(event) },
      h("span"),
      this.columns,
      this.rows.map((label, row) => [label, this.squares.slice(row * SIDE, (row + 1) * SIDE)]),
    );
  }

  tap(square, down = null) {
    this.moveFocus(square);
    this.onTap(square, down);
  }

  follow(square, from) {
    const end = (to) => {
      const [east, south] = [to.clientX - from.clientX, to.clientY - from.clientY];
      stop.abort();
      this.swiped = to.type === "pointerup" && Math.max(east, south) > SWIPE * from.target.offsetWidth;
      if (this.swiped) this.tap(square, south > east);
      setTimeout(() => (this.swiped = false));
    };
    const stop = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: stop.signal });
  }

  walk(event) {
    if (!ARROWS[event.key]) return;
    const [east, south] = ARROWS[event.key];
    const within = (line) => clamp(line, 0, SIDE - 1);
    event.preventDefault();
    this.moveFocus(within(rowOf(this.focus) + south) * SIDE + within(columnOf(this.focus) + east));
  }

  moveFocus(square) {
    this.squares[this.focus].tabIndex = -1;
    this.squares[(this.focus = square)].tabIndex = 0;
    this.squares[square].focus({ preventScroll: true });
  }

  /** `kinds` says by square which tiles are "new", "maybe" new, the "last" played, or in a "foul". */
  draw(set, { tiles, kinds, start = null, next = null, down = false }) {
    this.squares.forEach((element, square) => {
      const [mark, meaning] = PREMIUMS[set.premiums[rowOf(square)][columnOf(square)]] ?? [];
      const [cell, kind] = [tiles[square], kinds[square]];
      const content = cell ? [kind, cell.replace("*", " blank")].join(" ").trim() : (meaning ?? "empty");
      element.className = [
        mark && `premium-${mark}`,
        square === start && "start",
        square === next && "next",
        square === CENTRE && "centre",
      ]
        .filter(Boolean)
        .join(" ");
      element.tabIndex = square === this.focus ? 0 : -1;
      const label = `${nameOf(square)}, ${content}`;
      // Most squares stay as they are, and an old phone is slow to draw them all.
      if (label === element.ariaLabel && square !== next && square !== this.next && !cell) return;
      element.ariaLabel = label;
      fill(element, cell ? tile(cell, set, kind) : square === next ? icon(down ? "down" : "across") : mark);
    });
    this.next = next;
    this.rows.forEach((label, at) => label.classList.toggle("lit", start !== null && at === rowOf(start)));
    this.columns.forEach((label, at) =>
      label.classList.toggle("lit", start !== null && at === columnOf(start)),
    );
  }
}
