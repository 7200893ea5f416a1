// A table. The referee keeps its record, and this shows the newest state and sends the changes.

import { announce, button, counted, fill, form, h, icon, sentence } from "./dom.js";
import { GAMES, SCREENS } from "./games.js";
import { closePanels, complain, openPanel } from "./panel.js";
import { Refusal, ask, send, showCodeWhenAway, watch, withQuery } from "./server.js";
import { lines, seal } from "./verdict.js";

export const stateOf = (name) => ask(withQuery("table", { table: name }));

export class Table {
  /** `leave` goes back to where the phone came from, and `again` offers another game like this one. */
  constructor(state, about, { leave, again = null }) {
    this.about = about;
    this.leave = leave;
    this.again = again;
    this.element = h("div", { class: "tab" });
    this.tool = button({ class: "pill", "aria-label": "This table", onclick: () => menuPanel(this) });
    this.take(state);
    this.refresh = watch(
      this.element,
      () => withQuery("table", { table: this.state.name, since: this.state.version }),
      (answer, error) => this.notice(answer, error),
    );
  }

  /** A question about the game as it is shown. It is refused if the game has changed meanwhile. */
  async ask(path, content = null) {
    const { name, version } = this.state;
    try {
      const answer = await ask(withQuery(path, { table: name, seen: version }), content);
      if (this.state.version === version) return answer;
    } catch (error) {
      if (error.code !== "file-changed") throw error;
      await this.refresh();
    }
    throw new Refusal("file-changed", "the game has just changed; look at it and try again");
  }

  /** Gives whether it was made. If not, the player has been told why, unless the code is in `quietly`. */
  async change(label, path, content = {}, { seen = this.state.version, quietly = [] } = {}) {
    try {
      const state = await send(label, withQuery(path, { table: this.state.name, seen }), content);
      if (state.name) this.take(state);
      return true;
    } catch (error) {
      if (["file-changed", "no-such-game"].includes(error.code)) {
        if (path !== "table/record") closePanels();
        await this.refresh();
      }
      if (!quietly.includes(error.code)) complain(error);
      return false;
    }
  }

  undo() {
    return this.change("Undo", "table/undo");
  }

  notice(answer, error) {
    if (error?.code === "no-such-game") {
      closePanels();
      complain(error);
      this.leave();
    } else if (answer?.unchanged) {
      if (answer.may_change !== this.state.may_change)
        stateOf(this.state.name).then((state) => this.take(state), complain);
    } else if (answer && JSON.stringify(answer) !== JSON.stringify(this.state)) {
      // A panel may offer something for the game as it was. Only typing is worth keeping.
      if (!document.querySelector("dialog :is(textarea, input)")) closePanels();
      this.take(answer);
    }
  }

  take(state) {
    const before = this.state;
    const make = (state.view && state.status !== "unreadable" && SCREENS[state.game]) || plainScreen;
    this.state = state;
    showCodeWhenAway(!this.about.is_organiser && state.is_saved && state.code);
    // The laptop's screen may be a projector's.
    fill(this.tool, icon("sliders"), this.about.is_organiser ? "Table" : (state.code ?? "Watching"));
    if (make === this.make) return this.screen.draw(state, before);
    this.make = make;
    this.screen = make(this);
    fill(this.element, this.screen.element);
    this.screen.draw(state, null);
  }
}

/** `mark(seat)` is the game's sign for a player. */
export function scoreboard({ scores, to_move, winners }, mark = null) {
  const score = ([name, points], seat) =>
    h(
      "li",
      { class: winners?.includes(name) && "winner", "aria-current": name === to_move || null },
      winners?.includes(name) ? icon("cup") : mark?.(seat),
      h("bdi", {}, name),
      h("b", {}, points),
      name === to_move && h("span", { class: "unseen" }, ", to move"),
    );
  return h("ul", { class: "scoreboard", "aria-label": "Scores" }, scores.map(score));
}

/** What must be said in place of the next move: the game is over, or its record has a fault. Else nothing. */
export function standstillCard({ status, summary, faults, winners }) {
  if (status === "valid" && !winners.length) return null;
  const word = { valid: "Game over", invalid: "A fault in the record", unsure: "Needs a look" }[status];
  return h(
    "section",
    { class: ["card verdict", status], "aria-label": "Verdict" },
    seal(status, word ?? "No verdict"),
    h("h2", {}, sentence(summary)),
    lines(faults.map(sentence)),
  );
}

/** In place of a game's controls, for those who only watch and for a game that is over. Else nothing. */
export function idleControls(table) {
  const { may_change, winners, can_undo, scores, settings } = table.state;
  if (may_change && !winners.length) return null;
  const again = () =>
    table.again(
      scores.map(([name]) => name),
      settings,
    );
  return h(
    "div",
    { class: "pair" },
    may_change &&
      can_undo &&
      button({ "data-key": "Undo", onclick: () => table.undo() }, icon("undo"), "Undo"),
    button({ onclick: table.leave }, may_change ? "Done" : "Stop watching"),
    may_change && table.again && button({ class: "primary", onclick: again }, "Play again"),
  );
}

/** For a game that has only a result, or whose record cannot be read. */
function plainScreen(table) {
  const element = h("div", { class: "column" });
  const draw = (state) => {
    fill(
      element,
      h("p", { class: "quiet" }, state.name),
      standstillCard(state) ?? h("section", { class: "card" }, h("h2", {}, sentence(state.summary))),
      scoreboard(state),
      actions(table),
    );
    announce(state.summary);
  };
  return { element, draw };
}

function actions(table, panel = null) {
  const { may_change, can_undo, can_end, can_discard, reported } = table.state;
  const action = (sign, text, onclick, kind = null) =>
    button({ class: kind, onclick: () => (panel?.close(), onclick()) }, icon(sign), text);
  const discard = async () => (await table.change("Deleting", "table/discard")) && (table.leave(), true);
  const deleting = reported ? "Delete this result" : "Delete this game";
  return h(
    "div",
    { class: "stack" },
    may_change && [
      can_undo && action("undo", "Undo the last move", () => table.undo()),
      can_end && action("flag", "End the game here", () => endPanel(table).catch(complain)),
      can_discard &&
        action(
          "bin",
          deleting,
          () => confirmPanel(`${deleting}?`, "It leaves the folder.", "Delete", discard),
          "danger",
        ),
    ],
    table.about.is_organiser && action("pen", "Correct the record", () => recordPanel(table).catch(complain)),
    action("back", "Leave this table", table.leave),
  );
}

/** It names the result first, which may not be the one that the page shows. */
async function endPanel(table) {
  const ended = await table.ask("table/end");
  const why = table.screen.onEnding?.() ?? "The scores decide it as they stand.";
  const end = () => table.change("The end", "table/end");
  confirmPanel("End the game here?", `${why} ${ended.summary}`, "End the game", end, scoreboard(ended));
}

/** The panel closes if `act` gives that it worked. */
export function confirmPanel(title, words, verb, act, more = null) {
  const onclick = async () => (await act()) && panel.close();
  const panel = openPanel(title, h("p", {}, words), more, button({ class: "primary large", onclick }, verb));
}

function menuPanel(table) {
  const { game, name, code, rules, scores } = table.state;
  const panel = openPanel(
    GAMES[game] ? `${GAMES[game].title}, ${counted(scores.length, "player")}` : "This table",
  );
  fill(
    panel.body,
    code && h("p", { class: "table-code", "aria-label": "Code" }, code),
    h(
      "p",
      { class: "quiet" },
      code
        ? "With this code, another phone can join the table and change the game."
        : "This phone only watches. To play, join the table with its code.",
    ),
    h("p", { class: "quiet" }, `Every move is saved in ${name}.`, rules && ` House rules: ${rules}.`),
    actions(table, panel),
  );
}

async function recordPanel(table) {
  const { text, version } = await table.ask("table/record");
  const field = h("textarea", { "aria-label": "Record", spellcheck: "false", rows: 14 }, text);
  const save = async () =>
    (await table.change("The correction", "table/record", { text: field.value }, { seen: version })) &&
    panel.close();
  const panel = openPanel(
    table.state.name,
    form({ class: "stack" }, save, field, h("button", { class: "primary large" }, "Save the record")),
  );
}
