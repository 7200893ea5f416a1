// A play to ask about, on a board that belongs to no game and is saved nowhere but in this browser.

import { button, choice, fill, h, icon, iconButton } from "../dom.js";
import { houseRules } from "../forms.js";
import { History } from "../memory.js";
import { complain, settle } from "../panel.js";
import { ask } from "../server.js";
import { faultsOf, lines } from "../verdict.js";
import { byName, nameOf, rowsOf, squareOf, tilesOf } from "./board.js";
import { Desk, card, hint, kindsOf } from "./desk.js";
import { chosenModes, modesButton } from "./modes.js";
import { expectPhotos, photoPanel } from "./photo.js";

// `tiles` holds `{ cell, isNew }` by square, as release 0.2 kept them.
const EMPTY = { tiles: {}, isWhole: false };
const STEPS = [
  ["lay", "Old tiles"],
  ["play", "New play"],
  ["mark", "Mark new"],
];
const PHOTO_HELP = "The referee checks every line. Then you can tap the new tiles for their score.";
const HELP = {
  lay: [
    "Lay the tiles that were there.",
    "Give every line that the play touches, from end to end. Tap where a line starts.",
  ],
  play: ["Tap the play's first square.", "A second tap turns it downwards."],
  mark: ["Tap the tiles that are new.", "For a play that lies on this board already."],
};

const tileSet = () => ask("scrabble/set", { modes: chosenModes() });

const kept = (tiles, isNew) =>
  Object.fromEntries(Object.entries(tiles).map(([square, cell]) => [square, { cell, isNew }]));

export async function questionScreen(about) {
  const desk = new QuestionDesk(about, await tileSet());
  const refresh = () => tileSet().then((set) => Object.assign(desk, { set, seen: null }).draw(), complain);
  return { page: desk.element, tool: modesButton(refresh), onShow: () => desk.draw() };
}

class QuestionDesk extends Desk {
  constructor(about, set) {
    super();
    this.about = about;
    this.set = set;
    this.words = { player: "", verb: "Keep" };
    /** The verdict on a photo's whole board, until one of its tiles is changed. */
    this.seen = null;
    this.history = new History("scrabble", EMPTY);
    const tiles = Object.values(this.history.now.tiles);
    this.step = tiles.some((one) => one.isNew) ? "mark" : tiles.length ? "play" : "lay";
    this.photoQuery = {};
    expectPhotos(about, this);
  }

  /** The tiles that are marked as new, or the others. */
  tiles(isNew) {
    const tiles = Object.entries(this.history.now.tiles).filter(([, one]) => one.isNew === isNew);
    return Object.fromEntries(tiles.map(([square, { cell }]) => [square, cell]));
  }

  change(fields, step = this.step) {
    this.history.change(fields);
    this.go(step);
  }

  go(step) {
    this.step = step;
    this.entry = null;
    this.draw();
  }

  draw() {
    const marked = this.tiles(true);
    this.old = { ...this.tiles(false), ...marked };
    if (JSON.stringify(this.seen?.board) !== JSON.stringify(rowsOf(this.old))) this.seen = null;
    const fouls =
      this.seen?.lines.filter(({ valid }) => valid === false).flatMap(({ squares }) => squares) ?? [];
    const kinds = { ...kindsOf(fouls.map(squareOf), "foul"), ...kindsOf(Object.keys(marked), "new") };
    this.kinds = this.step === "mark" ? kinds : {};
    const steps = choice("Step", STEPS, this.step, (step) => (this.keepLine(), this.go(step)));
    fill(this.top, steps);
    super.draw();
  }

  tap(square, down) {
    const { tiles } = this.history.now;
    if (this.step !== "mark") {
      if (square !== this.entry?.start && this.keepLine()) this.draw();
      super.tap(square, down);
    } else if (tiles[square]) {
      this.change({ tiles: { ...tiles, [square]: { ...tiles[square], isNew: !tiles[square].isNew } } });
    }
  }

  /** Old tiles are laid a whole line at a time. */
  get line() {
    const readings = this.entry.readings(this.old);
    return readings.find(({ reused }) => reused.length) ?? readings[0];
  }

  keepLine() {
    if (this.step !== "lay" || !this.entry?.keys.length || this.line.runsOff) return false;
    this.history.change({ tiles: { ...this.history.now.tiles, ...kept(this.line.tiles, false) } });
    this.entry = null;
    return true;
  }

  type(event) {
    if (this.step !== "mark") super.type(event);
  }

  erase() {
    const { [this.entry.start]: gone, ...tiles } = this.history.now.tiles;
    if (this.step === "lay" && this.entry.isEmpty && gone) this.history.change({ tiles, isWhole: false });
    super.erase();
  }

  async answer(entry) {
    if (this.step !== "lay") return super.answer(entry);
    await entry.spell();
    return () => (this.line.runsOff ? this.drawOffBoard(this.line) : this.drawLine());
  }

  drawLine() {
    const { start, isEmpty } = this.entry;
    const help =
      isEmpty && this.old[start]
        ? `Start with the tile on ${nameOf(start)}, or erase it.`
        : "Then tap where the next line starts.";
    const onclick = () => (settle(), this.keepLine(), this.go("play"));
    const done = button({ class: "primary", onclick }, "Next", icon("next"));
    this.drawBoard([this.line]);
    const shown = card(null, "Tap the whole line.", hint(`From ${this.place}. ${help}`));
    shown.prepend(done);
    this.say(shown);
  }

  async verdictOn(play) {
    const [lying, modes] = [rowsOf(this.step === "mark" ? this.tiles(false) : this.old), chosenModes()];
    const verdict = await ask("scrabble/try", { ...play, lying, is_whole: this.history.now.isWhole, modes });
    if (modes.length) verdict.notes.push(`Modes: ${modes.join(", ")}.`);
    return verdict;
  }

  confirm(verdict, tiles) {
    settle();
    this.change({ tiles: kept({ ...this.old, ...tiles }, false) }, "play");
  }

  askAboutPhoto(path, answers) {
    return ask(`${path}/judge`, { answers, modes: chosenModes() });
  }

  takePhoto(verdict, photo) {
    photo.close();
    this.seen = verdict;
    this.change({ tiles: kept(tilesOf(verdict.board), false), isWhole: true }, "mark");
    this.result.parentElement.scrollTop = 0;
  }

  restingCard() {
    const { seen, step } = this;
    if (!seen || step !== "mark") return card(null, HELP[step][0], hint(HELP[step][1]));
    const next = hint("Tap the new tiles for their score.");
    return card(seen.status, seen.summary, next, lines(faultsOf(seen)), lines(seen.notes, "quiet"));
  }

  drawRest() {
    const { history, step } = this;
    const marked = this.tiles(true);
    const undo = () => (history.undo(), this.draw());
    const clear = () => this.change(EMPTY, "lay");
    fill(
      this.rest,
      h(
        "div",
        { class: "pair" },
        button({ onclick: () => photoPanel(this, PHOTO_HELP) }, icon("camera"), "Photograph the board"),
        iconButton("bin", "Clear the board", clear, { disabled: !Object.keys(this.old).length }),
        iconButton("undo", "Undo", undo, { disabled: !history.canUndo }),
      ),
      chosenModes().length > 0 && hint(`Modes: ${chosenModes().join(", ")}`),
      houseRules(this.about, "scrabble"),
    );
    if (step !== "mark" || !Object.keys(marked).length) return this.rests(this.restingCard());
    const drawn = (verdict) => () => this.drawVerdicts([{ verdict, tiles: marked }]);
    this.show(this.verdictOn({ new: byName(marked) }).then(drawn));
  }
}
