// The panels that bring a phone to a table: starting a game, joining one, and reporting a result.

import { button, choice, fill, form, h, icon, iconButton, textField } from "./dom.js";
import { GAMES } from "./games.js";
import { complain, openPanel, tell } from "./panel.js";
import { ask, send } from "./server.js";

const [FEWEST, MOST] = [2, 4];
const OFFERED = 12;

/** Two to four names, typed or tapped from those that the folder knows. */
class Names {
  /** `mark(seat)` and `beside(seat)` stand left and right of a name. `extras` may be chosen many times. */
  constructor(about, { mark = null, beside = null, extras = [], first = [] }) {
    this.options = { about, mark, beside, extras };
    this.rows = h("div", { class: "names" });
    this.offers = h("div", { class: "chips offers" });
    this.element = h("div", { class: "stack" }, this.rows, this.offers);
    this.known = [];
    this.fields = [];
    while (this.fields.length < Math.max(FEWEST, first.length)) this.add(first[this.fields.length]);
    this.draw();
    ask("evening").then(({ names }) => ((this.known = names), this.offer()), complain);
  }

  get typed() {
    return this.fields.map((field) => field.value.trim());
  }

  add(value = "") {
    const more = { value, required: true, maxlength: this.options.about.name_length, dir: "auto" };
    const field = textField("Name", { ...more, autocapitalize: "words", oninput: () => this.offer(field) });
    this.fields.push(field);
    return field;
  }

  draw() {
    const { mark, beside } = this.options;
    const row = (field, seat) => {
      const remove = () => (this.fields.splice(seat, 1), this.draw());
      field.ariaLabel = field.placeholder = `Player ${seat + 1}`;
      return h(
        "div",
        { class: "entry" },
        mark?.(seat),
        field,
        beside?.(field, seat),
        this.fields.length > FEWEST && iconButton("minus", `Remove player ${seat + 1}`, remove),
      );
    };
    fill(this.rows, this.fields.map(row));
    this.offer();
  }

  /** While a name is being typed, the offers narrow to those that complete it. */
  offer(typing = null) {
    const [start, taken] = [typing?.value.trim().toLowerCase() ?? "", this.typed];
    const known = this.known.filter((name) => ![...taken, ...this.options.extras].includes(name));
    const completions = start ? known.filter((name) => name.toLowerCase().includes(start)) : [];
    const hasRoom = this.fields.length < MOST || taken.includes("");
    const put = (name, into) => {
      const field = into ?? this.fields.find((one) => !one.value.trim()) ?? this.add();
      field.value = name;
      this.draw();
    };
    const chip = (name, into = null, kind = null) =>
      (into || hasRoom) && button({ class: kind, onclick: () => put(name, into) }, h("bdi", {}, name));
    const another = () => {
      const field = this.add();
      this.draw();
      field.focus();
    };
    fill(
      this.offers,
      (completions.length ? completions : known)
        .slice(0, OFFERED)
        .map((name) => chip(name, completions.length ? typing : null)),
      this.options.extras.map((name) => chip(name, null, "extra")),
      this.fields.length < MOST &&
        button({ class: "plain", onclick: another }, icon("plus"), "Another player"),
    );
  }
}

/** A panel with one form. It closes when `submit` has worked, and then `done` gets the answer. */
function formPanel(title, verb, submit, done, ...children) {
  const finish = (answer) => (panel.close(), done(answer));
  const panel = openPanel(
    title,
    form(
      { class: "stack" },
      () => submit().then(finish, complain),
      children,
      h("div", { class: "submit" }, h("button", { class: "primary large" }, verb)),
    ),
  );
  return panel;
}

/** `setup` has the game's own `element` and `content()`, and perhaps `mark` and `extras` for the names. */
export function startPanel(game, about, setup, sit, first = []) {
  const names = new Names(about, { ...setup, first });
  const start = () =>
    send("The new game", setup.path ?? `${game}/tables`, { ...setup.content?.(), players: names.typed });
  formPanel(
    `A game of ${GAMES[game].title}`,
    "Start",
    start,
    sit,
    names.element,
    setup.element,
    houseRules(about, game),
  );
}

export const houseRules = (about, game) =>
  about.rules[game] && h("p", { class: "quiet rules" }, `House rules: ${about.rules[game]}`);

export function joinPanel(about, sit) {
  const code = textField("Code", {
    class: "code-field",
    required: true,
    maxlength: 2 * about.code_length,
    autocapitalize: "characters",
  });
  const help = `A phone at the table shows its ${about.code_length} letters at the top. So does the laptop, under Evening.`;
  const join = () => ask("join", { code: code.value });
  formPanel("Join a table", "Join", join, sit, code, h("p", { class: "quiet" }, help));
  code.focus();
}

export function reportPanel(about, game, done) {
  const points = new Map();
  const beside = (name, seat) => {
    const more = { class: "points", inputmode: "numeric", pattern: "-?[0-9]{1,5}", required: true };
    if (!points.has(name)) points.set(name, textField("Score", more));
    points.get(name).ariaLabel = `Score ${seat + 1}`;
    return points.get(name);
  };
  const [names, games] = [new Names(about, { beside }), h("div")];
  const titles = Object.entries(GAMES).map(([name, { title }]) => [name, title]);
  const choose = (name) => fill(games, choice("Game", titles, (game = name), choose));
  const report = async () => {
    if (!game) throw new Error("choose the game first");
    const scores = names.fields.map((name) => Number(points.get(name).value));
    return send("The result", "report", { game, players: names.typed, scores });
  };
  choose(game);
  const saved = (state) => (tell(`Saved. ${state.summary}`), done(state));
  formPanel("Report a result", "Save the result", report, saved, games, names.element);
}
