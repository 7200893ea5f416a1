// A play as it is being entered: where it starts, which way it runs, and the keys that were pressed.

import { ask } from "../server.js";
import { SIDE, columnOf, rowOf } from "./board.js";

export class Entry {
  constructor(start, down = false, keys = []) {
    this.start = start;
    this.down = down;
    this.keys = keys;
    /** Once a keyboard is used, the text is what counts, and the referee spells it. */
    this.typed = "";
    /** The "whole" formula or only "new" tiles, once a photo or the player has settled that. */
    this.keysAre = null;
  }

  get isEmpty() {
    return !this.keys.length && !this.typed;
  }

  press(cell) {
    if (this.typed) this.typed += cell;
    else this.keys.push(cell);
  }

  type(letter) {
    this.typed = (this.typed || this.keys.join("")) + letter;
  }

  erase() {
    if (this.typed) [this.typed, this.keys] = [this.typed.slice(0, -1), []];
    else this.keys.pop();
  }

  async spell() {
    const { typed } = this;
    if (!typed) return;
    this.keys = [];
    const { cells } = await ask("scrabble/spell", { formula: typed });
    if (typed === this.typed) this.keys = cells;
  }

  /** The play moves to the square, unless the finger only follows it along. A second tap turns it. */
  tap(square, old) {
    const leadsTo = (down) => this.readings(old, down).some((reading) => reading.ahead.includes(square));
    if (square === this.start) this.down = !this.down;
    else if (this.keys.length && leadsTo(this.down)) return;
    else if (this.keys.length === 1 && leadsTo(!this.down)) this.down = !this.down;
    else this.start = square;
  }

  /**
   * People key in either the new tiles or the whole formula, so among `old` tiles there may be two readings.
   * The likelier comes first. Each has its new `tiles`, and the squares `ahead`, up to the next empty one.
   */
  readings(old, down = this.down) {
    const room = SIDE - (down ? rowOf(this.start) : columnOf(this.start));
    const line = Array.from({ length: room }, (_, steps) => this.start + steps * (down ? SIDE : 1));
    const [skipping, whole] = [line.filter((square) => !old[square]), line].map((squares) => {
      const keyed = squares.slice(0, this.keys.length);
      const laid = keyed.map((square, at) => [square, this.keys[at]]).filter(([square]) => !old[square]);
      const rest = line.slice(line.indexOf(keyed.at(-1)) + 1);
      const next = rest.find((square) => !old[square]);
      return {
        tiles: Object.fromEntries(laid),
        reused: keyed.filter((square) => old[square]),
        ahead: rest.filter((square) => next === undefined || square <= next),
        next,
        runsOff: keyed.length < this.keys.length,
      };
    });
    const matches = (square) =>
      [old[square], old[square].replace("*", "")].includes(this.keyOn(line, square));
    const isWhole = whole.reused.length > 0 && whole.reused.every(matches) && !old[whole.ahead[0]];
    if (!isWhole || this.keysAre === "new") return [skipping];
    if (this.keysAre === "whole") return [whole];
    return old[this.start] || skipping.runsOff ? [whole, skipping] : [skipping, whole];
  }

  keyOn(line, square) {
    return this.keys[line.indexOf(square)];
  }
}
