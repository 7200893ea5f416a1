// The screen of a photographed sheet: its verdict, its first question, the photo and the tools.

import { announce, button, choice, fill, h, icon } from "../dom.js";
import { complain, openPanel, settle } from "../panel.js";
import { withQuery } from "../server.js";
import { atomPanel, namesPanel, pensPanel } from "./panels.js";
import { Photo, apart } from "./photo.js";
import { placePanel } from "./place.js";
import { questionCard } from "./question.js";
import { arithmeticCard, movesCard, scoreCard } from "./score.js";

export const UNSAVED = { unsaved: "" };

export class Sheet {
  constructor(table, camera) {
    this.table = table;
    this.camera = camera;
    this.before = h("div", { class: "before" });
    this.stage = h("div", { class: "stage" });
    this.after = h("div", { class: "after" });
    this.dock = h("div", { class: "dock" });
    this.element = h("div", { class: "sheet" }, this.before, this.stage, this.after, this.dock);
  }

  draw(state, before) {
    const url = withQuery("api/molecule/picture.jpg", { table: state.name, photo: state.view.photo });
    const isNew = url !== this.view?.url;
    this.view = { ...state.view, url };
    this.mayChange = state.may_change;
    this.moves = null;
    if (isNew) {
      this.photo = new Photo(this.view, {
        onAtom: (atom) => atomPanel(this, atom),
        onPage: (point) => placePanel(this, { point, isMissed: this.mayChange && this.isCovered(point) }),
      });
      const hint = `Tap the page to ask "May I draw this here?"`;
      const more = this.mayChange && " Tap an atom to correct it.";
      fill(this.stage, this.photo.element, h("p", { class: "quiet hint" }, hint, more));
    }
    // The next question comes where the last one's answer was tapped.
    if (before) settle();
    this.show();
    if (isNew) document.querySelector("main").scrollTo(0, 0);
  }

  show() {
    const { view, moves, table, mayChange } = this;
    const tool = (name, text, onclick, more) =>
      button({ class: "tool", "data-key": name, onclick, ...more }, icon(name), text);
    const { is_saved, can_undo } = table.state;
    const unnamed = view.players.some((one) => !one.pen);
    const last = (name, text, onclick, isNext) =>
      button({ class: isNext && "primary", "data-key": "last", onclick }, icon(name), text);
    const answering = this.before.contains(document.activeElement);
    fill(
      this.before,
      scoreCard(view, table.state),
      view.questions.length > 0 && !moves && questionCard(this),
    );
    fill(this.after, moves && movesCard(this, moves), arithmeticCard(view));
    const isNaming = mayChange && is_saved;
    fill(
      this.dock,
      mayChange && tool("camera", "Photo", () => this.offerPhoto()),
      mayChange && tool("undo", "Undo", () => table.undo(), { disabled: !can_undo }),
      tool("moves", "Moves", () => this.toggleMoves().catch(complain), { "aria-pressed": Boolean(moves) }),
      isNaming && !unnamed && tool("people", "Names", () => namesPanel(this)),
      isNaming && unnamed && last("people", "Names", () => namesPanel(this), !view.questions.length),
      isNaming && !unnamed && last("yes", "Done", table.leave, !view.questions.length),
      !mayChange && last("back", "Stop watching", table.leave, false),
    );
    if (answering)
      (this.before.querySelector(".question") ?? this.dock.lastChild).focus({ preventScroll: true });
    this.photo.draw(view, moves?.offers);
    announce([moves?.summary ?? view.verdict.summary, view.questions[0]?.text].filter(Boolean).join(" "));
  }

  isCovered(point) {
    return this.view.questions.some(
      ({ code, circle }) => code === "cover" && circle && apart(circle, point) < circle.radius,
    );
  }

  /** Gives whether it was made. `seen` is the version that an open panel was drawn from. */
  async correct(change, seen = this.table.state.version) {
    const label = change.kind === "names" ? "The naming" : "The correction";
    const isMade = await this.table.change(label, "molecule/correct", change, { seen });
    // The verdict has changed, so it comes back into view.
    if (isMade && !this.photo.element.querySelector(".zoomed"))
      this.before.scrollIntoView({ block: "nearest" });
    return isMade;
  }

  async toggleMoves() {
    settle();
    this.moves = this.moves ? null : await this.table.ask("molecule/moves");
    this.show();
    if (this.moves) this.after.querySelector("h2").scrollIntoView({ block: "nearest" });
  }

  get asSeen() {
    return { table: this.table.state.name, seen: this.table.state.version };
  }

  readAgain(pens) {
    this.camera.readAgain("molecule/pens", this.asSeen, { pens });
  }

  /** Unless `isRetake`, it offers nothing until the player has said which game the photo will be of. */
  offerPhoto(isRetake = null) {
    const panel = openPanel("A new photo");
    const pens = () => (panel.close(), pensPanel(this));
    const draw = (isSame) =>
      fill(
        panel.body,
        this.table.state.is_saved
          ? [
              choice("Which game", WHICH_GAME, isSame, draw),
              h("p", { class: "quiet" }, WHAT_HAPPENS[isSame]),
              isSame !== null && this.camera.buttons(isSame ? this.asSeen : {}),
            ]
          : this.camera.buttons(UNSAVED),
        button({ class: "plain", onclick: pens }, "Read this photo again, with other pens"),
      );
    draw(isRetake);
  }
}

const WHICH_GAME = [
  [true, "This game again"],
  [false, "Another game"],
];
const WHAT_HAPPENS = {
  null: "Which game will the photo be of?",
  true: "The new photo takes the place of this one, so the game counts once. The names stay.",
  false: "This game stays in the folder, and the new one is saved beside it.",
};
