// A game of Molecular Scrabble at a table.

import { button, fill, h, iconButton, sentence } from "../dom.js";
import { complain, openPanel } from "../panel.js";
import { newestOnly } from "../server.js";
import { idleControls, scoreboard, standstillCard } from "../table.js";
import { lines } from "../verdict.js";
import { squareOf, tilesOf } from "./board.js";
import { Clock } from "./clock.js";
import { Desk, card, hint, kindsOf } from "./desk.js";
import { Entry } from "./entry.js";
import { expectPhotos, photoPanel } from "./photo.js";
import { scorepad } from "./scorepad.js";
import { tile } from "./tile.js";
import { acceptPanel, challengePanel, exchangePanel, leftPanel, move, passPanel } from "./turns.js";

export function playScreen(table) {
  const desk = new TableDesk(table);
  return {
    element: desk.element,
    clock: desk.clock,
    draw: (state, before) => desk.take(state, before),
    onEnding: () =>
      table.state.to_move ? null : "The tiles left are subtracted only if every rack is given.",
  };
}

const PHOTO_HELP = "The referee finds the new tiles, and shows their score for you to confirm.";

const turnIn = ({ view, to_move, may_change }) => JSON.stringify([view?.board, to_move, may_change]);

const newsOf = ({ headline, objection }) => (objection ? [headline, sentence(objection)] : [headline]);

const MOST_DIFFERENCES = 6;

class TableDesk extends Desk {
  constructor(table) {
    super();
    this.table = table;
    this.clock = new Clock(table, this.element);
    this.pad = h("div", { class: "scorepad" });
    const drawPad = (answer) => answer && fill(this.pad, scorepad(table.state, answer.turns));
    this.showPad = newestOnly(drawPad, this.pad);
    expectPhotos(table.about, this);
  }

  take(state, before) {
    const { view } = state;
    if (before && turnIn(before) !== turnIn(state)) this.entry = null;
    this.set = view.set;
    this.old = tilesOf(view.board ?? []);
    this.kinds = kindsOf(view.last?.squares.map(squareOf) ?? [], "last");
    this.words = { player: state.to_move, verb: "Play" };
    this.element.classList.toggle("over", !state.to_move);
    fill(this.top, scoreboard(state));
    this.clock.refresh();
    this.showPad(this.table.ask("scrabble/scorepad"));
    this.draw();
  }

  tap(square, down) {
    const { may_change, to_move, view } = this.table.state;
    if (!may_change) complain(new Error("this phone only watches; to play, join with the code"));
    else if (!view.board) complain(new Error("this record gives no squares, so add its plays on the laptop"));
    else if (to_move) super.tap(square, down);
  }

  keyButtons() {
    return [super.keyButtons(), this.clock.element];
  }

  verdictOn(play) {
    return this.table.ask("scrabble/table/try", play);
  }

  confirm({ play }) {
    move(this.table, "The play", play);
  }

  remedies({ addable, is_ruling = false }) {
    const onclick = () => acceptPanel(this.table, addable, is_ruling);
    return addable && button({ onclick }, "We agree that it is real");
  }

  drawRest() {
    const { state } = this.table;
    const standstill = standstillCard(state);
    const ruling = state.view.last?.is_ruling ? newsOf(state.view.last) : [];
    standstill?.append(lines([...ruling, ...state.view.ending]) || "");
    this.rests(standstill ?? this.turnCard(state));
    fill(this.rest, state.may_change && this.afterwards(state), this.controls(state), this.pad);
  }

  turnCard({ to_move, may_change, summary, view }) {
    const { last, rack, rounds_left, bag, modes, ending } = view;
    const news = last ? newsOf(last) : [];
    if (!to_move) return card("unsure", summary, lines([...news, ...ending]));
    const facts = [
      rounds_left && (rounds_left > 1 ? `Rounds to go: ${rounds_left}.` : "Last round."),
      bag !== null && `The bag has ${bag}.`,
      !last && modes.length > 0 && `Modes: ${modes.join(", ")}.`,
    ];
    const camera = iconButton("camera", "Photograph the board", () => photoPanel(this, PHOTO_HELP));
    const shown = card(
      null,
      may_change ? `${to_move}, tap a square.` : `${to_move} is to move.`,
      hint([...news, ...facts].filter(Boolean).join(" ")),
      may_change &&
        rack &&
        h(
          "div",
          { class: "tiles" },
          rack.map((cell) => tile(cell, this.set)),
        ),
    );
    shown.prepend(may_change && view.board ? camera : "", this.clock.element);
    return shown;
  }

  get photoQuery() {
    return { table: this.table.state.name };
  }

  askAboutPhoto(path, answers) {
    return this.table.ask(`${path}/compare`, { answers });
  }

  async takePhoto({ play, differences, disputed }, photo) {
    if (play) return this.enter(play).then(() => photo.close());
    if (!differences.length) return photo.stop("The photo shows no new tile.");
    if (differences.length > MOST_DIFFERENCES)
      return photo.stop(
        `${differences.length} squares differ from the record. Is this another table's board?`,
      );
    // The photo may be misread.
    const byRecord =
      Object.keys(disputed).length > 0 &&
      button({ onclick: () => photo.answer(disputed) }, "Go by the record");
    photo.stop("The board differs from the record.", lines(differences), byRecord);
  }

  /** `play` is as in `8G H2O`. */
  async enter(play) {
    const [square, formula] = play.split(" ");
    const { cells } = await this.table.ask("scrabble/spell", { formula });
    this.entry = new Entry(squareOf(square), /^[A-Z]/.test(square), cells);
    this.entry.keysAre = "whole";
    this.draw();
  }

  challengeButton() {
    const onclick = () => {
      if (this.clock.running) this.clock.toggle();
      challengePanel(this.table);
    };
    return this.table.state.view.challengers.length > 0 && button({ onclick }, "Challenge");
  }

  /** What may still change a ruling, or the result of a game that is over. */
  afterwards({ winners, view }) {
    const left = (player) =>
      button({ onclick: () => leftPanel(this.table, player) }, `Tiles left to ${player}`);
    const challenge = winners.length > 0 && this.challengeButton();
    const buttons = [challenge, view.last && this.remedies(view.last), ...view.unknown_racks.map(left)];
    return buttons.some(Boolean) && h("div", { class: "chips" }, buttons);
  }

  async padPanel() {
    const { turns } = await this.table.ask("scrabble/scorepad");
    openPanel("Scorepad", h("div", { class: "scorepad" }, scorepad(this.table.state, turns)));
  }

  controls({ to_move, can_undo }) {
    const { table } = this;
    return (
      idleControls(table) ??
      h(
        "div",
        { class: "pair" },
        this.challengeButton(),
        to_move && button({ onclick: () => passPanel(table) }, "Pass"),
        to_move && button({ onclick: () => exchangePanel(table) }, "Exchange"),
        iconButton("pen", "Scorepad", () => this.padPanel().catch(complain), { disabled: !can_undo }),
        iconButton("undo", "Undo", () => table.undo(), { disabled: !can_undo }),
      )
    );
  }
}
