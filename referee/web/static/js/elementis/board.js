// The board.

import { ARROWS, button, clamp, fill, h } from "../dom.js";
import { ELEMENTS, piece } from "./piece.js";

export const cellName = (column, row) => String.fromCharCode("a".charCodeAt(0) + column) + (row + 1);

const meaning = (cell) => ({ ".": "empty", "#": "gap" })[cell] ?? `player ${cell[1]}'s ${ELEMENTS[cell[0]]}`;

export class Board {
  constructor(onTap) {
    this.onTap = onTap;
    this.stop = [0, 0];
    this.grid = h("div", { class: "cells", role: "group", "aria-label": "Board" });
    this.element = h("div", { class: "arena" }, this.grid);
  }

  /** `placed`, `captured` and `hinted` name the cells to mark. */
  draw(rows, { placed = null, captured = [], hinted = null } = {}) {
    const [width, height] = [rows[0].length, rows.length];
    const within = (column, row) => [clamp(column, 0, width - 1), clamp(row, 0, height - 1)];
    const stop = cellName(...within(...this.stop));
    const cell = (content, column, row) => {
      const name = cellName(column, row);
      const mark =
        name === hinted ? "hinted" : name === placed ? "new" : captured.includes(name) && "captured";
      const onkeydown = (event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        this.stop = within(column + ARROWS[event.key][0], row + ARROWS[event.key][1]);
        const next = this.grid.querySelector(`[data-key="${cellName(...this.stop)}"]`);
        event.target.tabIndex = -1;
        next.tabIndex = 0;
        next.focus();
      };
      const onclick = () => this.onTap(...(this.stop = [column, row]));
      const label = [name, meaning(content), mark].filter(Boolean).join(", ");
      return button(
        {
          class: [content === "#" && "gap", mark],
          "aria-label": label,
          "data-key": name,
          tabindex: name === stop ? 0 : -1,
          onclick,
          onkeydown,
        },
        content.length > 1 && piece(content),
      );
    };
    const label = (text) => h("span", { "aria-hidden": true }, text);
    this.grid.style.setProperty("--columns", width);
    this.grid.style.setProperty("--rows", height);
    fill(
      this.grid,
      label(""),
      rows[0].map((_, column) => label(cellName(column, 0)[0])),
      rows.map((cells, row) => [label(row + 1), cells.map((content, column) => cell(content, column, row))]),
    );
  }
}
