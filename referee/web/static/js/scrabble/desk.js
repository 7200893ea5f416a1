// The board with its keys and its verdict, for a table and for a question alike.
// What is being entered lies over the tiles that were played, and never changes them.

import { announce, button, fill, h, icon, sentence } from "../dom.js";
import { settle } from "../panel.js";
import { Refusal, newestOnly } from "../server.js";
import { faultsOf, lines, seal } from "../verdict.js";
import { Board, byName, nameOf } from "./board.js";
import { Entry } from "./entry.js";
import { elementPanel, key, tile, tileKeys, toolKey } from "./tile.js";

export const card = (status, title, ...more) =>
  h(
    "section",
    { class: ["card", status && "verdict", status], "aria-label": "Verdict" },
    h("h2", {}, status && seal(status, ""), h("span", {}, title)),
    more,
  );

export const hint = (...words) => h("p", { class: "quiet" }, words);

export const kindsOf = (squares, kind) => Object.fromEntries(squares.map((square) => [square, kind]));

const formulaOf = ({ play }) => play.split(" ")[1];

const isAllowed = ({ verdict }) => verdict.status === "valid";

/** A screen extends it with `set`, `old`, `verdictOn`, `confirm` and `drawRest`. */
export class Desk {
  constructor() {
    /** What the referee says of the tiles and the premiums. */
    this.set = null;
    /** The tiles that were played, and how to mark some of them. */
    this.old = {};
    this.kinds = {};
    this.entry = null;
    /** Who enters the play, and what to call its button. */
    this.words = { player: "", verb: "" };
    this.board = new Board((square, down) => this.tap(square, down));
    this.top = h("div", { class: "top" });
    this.keys = h("div", { class: "keys" });
    this.result = h("div", { class: "result" });
    this.rest = h("div", { class: "rest" });
    this.element = h(
      "div",
      { class: "scrabble", onkeydown: (event) => this.type(event) },
      this.top,
      h("div", { class: "surface" }, this.board.element),
      h("div", { class: "desk" }, this.keys, this.result, this.rest),
    );
    this.show = newestOnly((draw, error) => (error ? this.drawError(error) : draw?.()), this.result);
  }

  /** @returns {Promise<any>} */
  async verdictOn(play) {}
  confirm(verdict, tiles) {}
  /** What stands under the board while no play is being entered. */
  drawRest() {}
  /** Buttons for a play that is not allowed. */
  remedies(verdict) {
    return null;
  }

  tap(square, down = null) {
    if (this.entry) this.entry.keysAre = null;
    if (this.entry && down === null) this.entry.tap(square, this.old);
    else Object.assign((this.entry ??= new Entry(square)), { start: square, down: Boolean(down) });
    this.draw();
  }

  edit(change) {
    if (this.entry) change(Object.assign(this.entry, { keysAre: null }));
    this.draw();
  }

  erase() {
    this.edit((entry) => entry.erase());
  }

  cancel() {
    settle();
    this.entry = null;
    this.draw();
  }

  type(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[\p{L}\p{N}*()[\]+=.·-]$/u.test(key)) {
      if (!this.entry) this.tap(this.board.focus);
      this.edit((entry) => entry.type(key));
    } else if (!this.entry) return;
    else if (key === "Backspace" || key === "Delete") this.erase();
    else if (key === "Escape") this.cancel();
    else if (key === "Enter" && target === this.board.squares[this.entry.start] && !this.entry.isEmpty)
      this.result.querySelector("button")?.focus();
    else return;
    event.preventDefault();
  }

  draw() {
    const { entry } = this;
    if (Boolean(entry) !== this.element.classList.contains("entering")) this.keys.parentElement.scrollTop = 0;
    this.element.classList.toggle("entering", Boolean(entry));
    this.drawBoard(entry?.readings(this.old).slice(0, 1) ?? []);
    fill(this.keys, entry && this.keyButtons());
    if (!entry) return this.drawRest();
    fill(this.rest);
    this.show(this.answer(entry));
  }

  /** The tiles that only some of the readings have are drawn as doubtful. */
  drawBoard(readings) {
    const tiles = Object.assign({}, ...readings.map((reading) => reading.tiles).reverse());
    const kinds = this.entry ? {} : { ...this.kinds };
    for (const [square, cell] of Object.entries(tiles))
      kinds[square] = readings.every((reading) => reading.tiles[square] === cell) ? "new" : "maybe";
    const { start, down } = this.entry ?? {};
    const next = readings.length === 1 ? readings[0].next : null;
    this.board.draw(this.set, { tiles: { ...tiles, ...this.old }, kinds, start, down, next });
  }

  keyButtons() {
    const { set } = this;
    const press = (cell) => this.edit((entry) => entry.press(cell));
    const turn = () => this.edit((entry) => (entry.down = !entry.down));
    const way = this.entry.down ? "down" : "across";
    return [
      tileKeys(set, "Lay", press),
      set.blanks > 0 &&
        key("Lay a blank", () => elementPanel("The blank stands for", set, "*", press), tile("*", set)),
      toolKey(`Laying ${way}`, turn, icon(way)),
      toolKey("Erase", () => this.erase(), icon("erase")),
      toolKey("Cancel", () => this.cancel(), icon("no")),
    ];
  }

  /** Gives the function that draws it, which runs only if nothing has been entered meanwhile. */
  async answer(entry) {
    await entry.spell();
    const all = entry.readings(this.old);
    const readings = all.filter(({ tiles, runsOff }) => !runsOff && Object.keys(tiles).length);
    if (all[0].runsOff) return () => this.drawOffBoard(all[0]);
    if (!readings.length) return () => this.drawPrompt(all[0]);
    const judge = async (reading) => {
      const verdict = await this.verdictOn({ new: byName(reading.tiles), across: !entry.down });
      return { ...reading, verdict };
    };
    const judged = await Promise.all(readings.map(judge));
    const allowed = judged.filter(isAllowed);
    return () =>
      this.drawVerdicts(allowed.length ? allowed : judged.slice(0, 1), judged.length > allowed.length);
  }

  get place() {
    return `${nameOf(this.entry.start)}, ${this.entry.down ? "down" : "across"}`;
  }

  drawPrompt(reading) {
    const title = `${this.words.player ? `${this.words.player}, tap` : "Tap"} the new tiles.`;
    this.drawBoard([reading]);
    this.say(card(null, title, hint(`From ${this.place}. Tap it again to turn, or tap another square.`)));
  }

  drawOffBoard(reading) {
    this.drawBoard([reading]);
    const { typed, keys } = this.entry;
    const count = typed ? `${typed} is ${keys.length} tiles. ` : "";
    this.say(
      card("invalid", "This runs off the board.", hint(`${count}Erase a tile, or start on another square.`)),
    );
  }

  drawError(error) {
    const typed = this.entry?.typed && `You typed ${this.entry.typed}.`;
    const isAway = error instanceof Refusal && ["unreachable", "file-changed"].includes(error.code);
    const again = isAway && button({ onclick: () => this.draw() }, "Try again");
    this.say(card("unreadable", typed || "No verdict.", lines([sentence(error.message)]), again));
  }

  /** There are several only if all are allowed. With `orFoul`, the keys could also mean a foul. */
  drawVerdicts(judged, orFoul = false) {
    const [{ verdict, reused = [] }] = judged;
    const notes = lines(verdict.notes, "quiet");
    if (this.entry) this.drawBoard(judged);
    if (!isAllowed(judged[0]))
      return this.say(
        card(verdict.status, verdict.summary, lines(faultsOf(verdict)), this.remedies(verdict)),
      );
    if (judged.length > 1) {
      const one = (play) =>
        h("div", {}, this.confirmButton(play, formulaOf(play.verdict)), lines(play.verdict.arithmetic));
      return this.say(
        card("unsure", "Which did you lay?", h("div", { class: "either" }, judged.map(one)), notes),
      );
    }
    const hasOtherReading = orFoul || (reused.length > 0 && !this.entry.keysAre);
    const shown = card(
      // Green would say that the formula is valid.
      orFoul ? "unsure" : verdict.note_codes.includes("withheld") ? null : "valid",
      `${verdict.play} scores ${verdict.points}.`,
      hasOtherReading && this.otherReading(judged[0]),
      lines(verdict.arithmetic),
      notes,
    );
    shown.prepend(this.confirmButton(judged[0], this.words.verb));
    this.say(shown);
  }

  /** The other reading is a foul, which must not pass unseen if that is what was laid. */
  otherReading({ reused, tiles }) {
    const [words, no, keysAre] = reused.length
      ? [`the whole formula: ${reused.map(nameOf).join(", ")} lay there`, "every tile is new", "new"]
      : [`new tiles on ${Object.keys(byName(tiles)).join(", ")}`, "that was the whole formula", "whole"];
    const onclick = () => this.edit((entry) => (entry.keysAre = keysAre));
    return [hint(`Read as ${words}.`), button({ onclick }, `No, ${no}`)];
  }

  confirmButton({ verdict, tiles }, label) {
    const onclick = () => this.confirm(verdict, tiles);
    return button(
      { class: "primary", "aria-label": `${this.words.verb} ${verdict.play}`, onclick },
      label,
      h("b", {}, `+${verdict.points}`),
    );
  }

  say(shown) {
    fill(this.result, shown);
    announce(shown.innerText);
  }

  /** Shows a card that needs no answer, and drops any answer that is still on its way. */
  rests(shown) {
    this.say(shown);
    this.show(null);
  }
}
