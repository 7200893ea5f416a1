// A photo of the board, in a panel: taking it, and the questions about its squares.

import { Camera } from "../camera.js";
import { button, fill, h } from "../dom.js";
import { complain, openPanel, settle } from "../panel.js";
import { byName, columnOf, rowOf, squareOf, tilesOf } from "./board.js";
import { elementPanel } from "./tile.js";

const TITLE = "A photo of the board";
const HOW = "Photograph the whole board from above, with all four corners and nothing lying on it.";

const inWords = (cell) => ({ ".": "No tile", "*": "A blank" })[cell] ?? cell.replace("*", " (blank)");

/** A line that is wrong whatever its blank stands for needs no question, but a board to play on does. */
const nameless = (rows = []) =>
  Object.entries(byName(tilesOf(rows)))
    .filter(([, cell]) => cell === "*")
    .map(([name]) => ({
      code: "blank",
      text: `Which element is the blank on ${name}?`,
      squares: [name],
      choices: [],
    }));

let camera, shownDesk;

/**
 * Photos go to this desk from now on, also one that was on its way when the page was reloaded.
 * The desk has `photoQuery`, `askAboutPhoto(path, answers)`, and `takePhoto(answer, photo)`,
 * which gets the first answer that has no question.
 */
export function expectPhotos(about, desk) {
  shownDesk = desk;
  if (!camera) (camera = new Camera("scrabble", about, arrived)).resume();
}

async function arrived(ticket, query) {
  if (!shownDesk.element.isConnected || shownDesk.photoQuery.table !== query.table)
    return complain(new Error("the photo was not used, because you left its board"));
  await new Photo(shownDesk, ticket).answer({});
}

export const photoPanel = (desk, purpose) =>
  openPanel(TITLE, h("p", {}, purpose), h("p", { class: "quiet" }, HOW), camera.buttons(desk.photoQuery));

class Photo {
  constructor(desk, ticket) {
    this.desk = desk;
    this.path = `scrabble/photos/${ticket}`;
    this.answers = {};
    this.panel = openPanel(TITLE);
  }

  close() {
    this.panel.close();
  }

  async answer(more) {
    const answers = { ...this.answers, ...more };
    this.panel.body.ariaBusy = "true";
    try {
      const found = await this.desk.askAboutPhoto(this.path, answers);
      const asked = found.questions.flatMap(({ squares }) => squares);
      const blanks = nameless(found.board).filter(({ squares }) => !asked.includes(squares[0]));
      const questions = [...found.questions, ...blanks];
      const flaw = questions.find(({ squares }) => !squares.length);
      if (!this.panel.open) return;
      this.answers = answers;
      settle();
      if (flaw) this.stop(flaw.text);
      else if (questions.length) this.ask(questions[0], questions.length);
      else await this.desk.takePhoto(found, this);
    } catch (error) {
      if (!this.panel.body.querySelector("button")) this.stop(HOW);
      complain(error);
    } finally {
      this.panel.body.ariaBusy = null;
    }
  }

  /** The photo leads no further, so another is offered. */
  stop(words, ...more) {
    fill(
      this.panel.body,
      h("p", { role: "alert" }, h("b", {}, words)),
      more,
      camera.buttons(this.desk.photoQuery),
    );
  }

  ask({ code, text, squares, choices }, open) {
    const [name] = squares;
    const say = (cell, names = [name]) => this.answer(Object.fromEntries(names.map((one) => [one, cell])));
    const other = (label, title, star) =>
      button({ onclick: () => elementPanel(title, this.desk.set, star, say) }, label);
    const blank = other(code === "blank" ? "Another element" : "A blank", "The blank stands for", "*");
    fill(
      this.panel.body,
      h(
        "div",
        { class: "patch", "--row": rowOf(squareOf(name)), "--column": columnOf(squareOf(name)) },
        h("img", { src: `api/${this.path}/board.jpg`, alt: `The squares round ${name}` }),
      ),
      h(
        "p",
        { role: "status" },
        h("b", {}, squares.length > 1 ? `What lies on ${name}? It cannot be seen.` : text),
      ),
      h(
        "div",
        { class: "chips" },
        choices.map((cell) =>
          button({ class: code !== "covered" && "primary", onclick: () => say(cell) }, inWords(cell)),
        ),
      ),
      h(
        "div",
        { class: "chips" },
        (code === "blank" || !choices.includes("*")) && blank,
        other(code === "blank" ? "A printed tile" : "Another tile", `The tile on ${name}`, ""),
        !choices.includes(".") && button({ onclick: () => say(".") }, "No tile"),
        squares.length > 1 &&
          button(
            { onclick: () => say(".", squares) },
            `No tile on any of the ${squares.length} hidden squares`,
          ),
      ),
      open > 1 && h("p", { class: "quiet" }, `${open} questions are open.`),
    );
  }
}
