// A sheet that has been read. The referee holds it, and this shows its newest state.

import { announce, button, fill, h, icon } from "../dom.js";
import { complain, settle } from "../panel.js";
import { ask } from "../server.js";
import { addPanel, atomPanel, namesPanel, pensPanel } from "./panels.js";
import { Photo } from "./photo.js";
import { questionCard } from "./question.js";
import { arithmeticCard, movesCard, scoreCard } from "./score.js";

export class Sheet {
  /** `follow` waits for the photo to be read again, and `newPhoto` offers to replace it. */
  constructor(path, state, about, { follow, newPhoto }) {
    this.path = path;
    this.follow = follow;
    this.moves = null;
    this.busy = false;
    this.actions = {
      pens: about.pens,
      nameLength: about.name_length,
      newPhoto,
      correct: (change) => this.change("corrections", change),
      rename: (seats) => this.change("names", { seats }),
      save: () => this.change("save"),
      readAgain: (pens) => this.change("pens", { pens }),
      capacity: (atom) => ask(`${path}/atoms/${atom.id}`),
      inspect: (atom) => atomPanel(this.state, atom, this.actions),
      add: (point) => addPanel(this.state, point, this.actions),
      namePens: () => pensPanel(this.state, this.actions),
      lookAt: (point) => this.photo.lookAt(point),
    };
    this.take(state);
    this.photo = new Photo(this.state, {
      onAtom: this.actions.inspect,
      onPage: this.actions.add,
    });
    this.before = h("div", { class: "before" });
    this.after = h("div", { class: "after" });
    this.dock = h("div", { class: "dock" });
    const hint = h("p", { class: "quiet hint" }, "Tap an atom to correct it, or the page to add one.");
    this.element = h(
      "div",
      { class: "sheet" },
      this.before,
      h("div", { class: "stage" }, this.photo.element, hint),
      this.after,
      this.dock,
    );
    this.draw();
  }

  take(state) {
    this.state = { ...state, url: `api/${this.path}/picture.jpg` };
  }

  draw() {
    const { state, actions, moves } = this;
    const tool = (name, text, onclick, more) =>
      button({ class: "tool", "data-key": name, onclick, ...more }, icon(name), text);
    const unnamed = !state.file && state.players.some((one) => !one.pen);
    const save = () => (unnamed ? namesPanel(state, actions, true) : actions.save());
    const answering = this.before.contains(document.activeElement);
    fill(this.before, scoreCard(state), state.questions.length > 0 && !moves && questionCard(state, actions));
    fill(this.after, moves && movesCard(state, moves, actions.lookAt), arithmeticCard(state));
    fill(
      this.dock,
      tool("camera", "New", actions.newPhoto),
      tool("undo", "Undo", () => this.change("undo"), { disabled: !state.can_undo }),
      tool("moves", "Moves", () => this.toggleMoves(), { "aria-pressed": Boolean(moves) }),
      tool("people", "Names", () => namesPanel(state, actions)),
      button(
        {
          class: !state.questions.length && "primary",
          "data-key": "save",
          disabled: state.saved,
          onclick: save,
        },
        icon(state.saved ? "yes" : "save"),
        state.saved ? "Saved" : "Save",
      ),
    );
    if (answering)
      (this.before.querySelector(".question") ?? this.dock.lastChild).focus({ preventScroll: true });
    this.photo.draw(state, moves?.offers);
    announce(
      [moves?.verdict.summary ?? state.verdict.summary, state.questions[0]?.text, state.saved && "Saved."]
        .filter(Boolean)
        .join(" "),
    );
  }

  /** One request at a time. Gives whether it worked. */
  async working(request) {
    if (this.busy) return false;
    this.busy = true;
    settle();
    try {
      await request();
      return true;
    } catch (error) {
      if (["sheet-changed", "no-such-game", "not-read"].includes(error.code)) {
        for (const panel of document.querySelectorAll("dialog")) panel.close();
        this.follow();
      }
      complain(error);
      return false;
    } finally {
      this.busy = false;
    }
  }

  change(what, content = {}) {
    return this.working(async () => {
      const state = await ask(`${this.path}/${what}`, { version: this.state.version, ...content });
      if (state.stage !== "ready") return void this.follow();
      this.take(state);
      this.moves = null;
      this.draw();
      // The verdict has changed, so it comes back into view.
      if (!this.photo.element.querySelector(".zoomed") || what === "save")
        this.before.scrollIntoView({ block: "nearest" });
    });
  }

  toggleMoves() {
    return this.working(async () => {
      this.moves = this.moves ? null : await ask(`${this.path}/moves`);
      this.draw();
      if (this.moves) this.after.querySelector("h2").scrollIntoView({ block: "nearest" });
    });
  }
}
