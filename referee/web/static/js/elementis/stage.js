// The scores, the words and the board, for a table and for a question alike. A move plays as its waves.

import { announce, choice, fill, h, iconButton } from "../dom.js";
import { scoreboard } from "../table.js";
import { Board } from "./board.js";
import { ELEMENTS, piece, seatMark } from "./piece.js";

const WAVE_MS = 550;

export const wordsCard = (title, ...words) =>
  h(
    "section",
    { class: "card", "aria-label": "Verdict", tabindex: 0 },
    h("h2", {}, title),
    words.filter(Boolean).map((text) => h("p", {}, text)),
  );

export const elementChoices = (seat) =>
  Object.entries(ELEMENTS).map(([initial, name]) => [initial, piece(initial + seat), name]);

export const palette = (seat, chosen, choose) =>
  choice("Element", elementChoices(seat), chosen, choose, "palette");

const whatBeatsWhat = () =>
  h("p", { class: "beats quiet" }, [...Object.values(ELEMENTS), "fire"].join(" beats "));

export class Stage {
  /** `onRest` is called when the waves have played. */
  constructor(onTap, onRest = () => {}) {
    this.onRest = onRest;
    this.board = new Board(onTap);
    this.scores = h("div", { class: "standing" });
    this.words = h("div", { class: "words" });
    this.pad = h("div", { class: "pad" });
    this.element = h(
      "div",
      { class: "elementis" },
      this.scores,
      this.words,
      whatBeatsWhat(),
      this.board.element,
      this.pad,
    );
  }

  /**
   * `shown` has the `standing` for the scoreboard, the `rows`, the last `move` and the `card` to rest on.
   * It may have a `hinted` cell, and a button to stand `beside` the card.
   */
  show(shown, playWaves = false) {
    const scenes = shown.move?.scenes.length ?? 0;
    const moving = playWaves && scenes > 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.shown = shown;
    this.go(moving ? 0 : scenes, true);
    announce(Array.from(shown.card.children, (part) => part.textContent).join(" "));
  }

  /** The step after the last scene is the result. */
  go(step, playOn = false) {
    const { standing, rows, move, card, hinted, beside } = this.shown;
    const [scene, steps] = [move?.scenes[step], move?.scenes.length];
    clearTimeout(this.timer);
    this.isResting = !scene;
    this.board.draw(scene?.rows ?? rows, { placed: move?.cell, captured: (scene ?? move)?.captured, hinted });
    this.element.classList.toggle("between", Boolean(scene));
    fill(this.scores, scoreboard(standing, seatMark));
    fill(
      this.words,
      scene ? wordsCard(`Step ${step + 1} of ${steps}`, scene.words) : card,
      beside,
      move &&
        h(
          "div",
          { class: "stepper" },
          iconButton("back", "Step back", () => this.go(step - 1), { disabled: !step }),
          iconButton("next", "Next step", () => this.go(step + 1), { disabled: !scene }),
        ),
    );
    if (!scene) this.onRest();
    else if (playOn) this.timer = setTimeout(() => this.go(step + 1, true), WAVE_MS);
  }
}

export const hintCard = ({ hints: [best], notes }) =>
  wordsCard(`Try ${best.move}.`, `It ${best.outcome}.`, ...notes);

/** The cell and the element's initial in a move such as `b1 fire`. */
export function hinted({ hints }) {
  const [cell, element] = hints[0].move.split(" ");
  return [cell, element[0].toUpperCase()];
}
