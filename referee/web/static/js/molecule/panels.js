// The panels that correct an atom, name the players and name the pens.

import { button, counted, fill, form, h, icon, labelled, sentence, textField } from "../dom.js";
import { mark } from "../marks.js";
import { complain, openPanel, settle } from "../panel.js";
import { ask } from "../server.js";
import { VALUES, digits, more, otherPens, players, swatches } from "./choices.js";
import { closeUp } from "./photo.js";
import { placePanel, reasonsOf } from "./place.js";

// No rule allows these, but a player may have written one.
const ODD_VALUES = [0, 6, 7, 8, 9];
const OFFERED = 12;

export async function atomPanel(sheet, atom) {
  const { view } = sheet;
  const panel = openPanel(`Atom ${atom.id}`);
  const correct = async (change) => (await sheet.correct({ atom: atom.id, ...change })) && panel.close();
  const set = (field) => (given) =>
    correct(given === atom[field] ? { kind: "confirm" } : { kind: "set", [field]: given });
  const [picture, reasons] = [h("span", {}, closeUp(view, atom)), h("div")];
  const room = h("p", { role: "status" }, "Working out what it can carry…");
  const worth = atom.foul ? "a foul" : atom.blocker ? "a blocker" : counted(atom.points, "point");
  const faint = view.questions.find(({ code, atoms }) => code === "show-through" && atoms.includes(atom.id));
  const dropping = faint?.atoms.length > 1 ? `All ${faint.atoms.length} are on the back` : "No atom";
  const beside = (isMissed) => () => (panel.close(), placePanel(sheet, { host: atom, isMissed }));
  fill(
    panel.body,
    h(
      "div",
      { class: "beside" },
      picture,
      h(
        "div",
        {},
        h("p", {}, h("b", {}, h("bdi", {}, atom.player), ` ${atom.value}`), `, ${worth}`),
        atom.doubt && h("p", {}, sentence(atom.doubt)),
        room,
      ),
    ),
    reasons,
    button({ onclick: beside(false) }, icon("ask"), "May I draw on it?"),
    sheet.mayChange && [
      labelled("Correct its number", digits("Number", VALUES, atom.value, set("value"))),
      labelled("Correct whose it is", players(view, atom.player, set("player"))),
      more(
        "Another number or pen",
        digits("Another number", ODD_VALUES, atom.value, set("value")),
        otherPens(sheet, null, set("player")),
      ),
      h(
        "div",
        { class: "pair" },
        button({ onclick: beside(true) }, icon("plus"), "Add beside it"),
        button({ class: "danger", onclick: () => correct({ kind: "drop" }) }, icon("bin"), dropping),
      ),
    ],
  );
  try {
    const answer = await sheet.table.ask("molecule/try", { atom: atom.id });
    // The answer may move the buttons.
    settle();
    fill(room, answer.summary);
    fill(picture, closeUp(view, atom, { room: answer.place }));
    fill(reasons, reasonsOf(answer));
  } catch (error) {
    fill(room, sentence(error.message));
  }
}

export function namesPanel(sheet) {
  const { view, table } = sheet;
  const seen = table.state.version;
  const seats = [...view.players].sort((one, other) => one.seat - other.seat);
  const offers = h("div", { class: "chips offers" });
  let known = [];
  const typing = {
    maxlength: table.about.name_length,
    autocapitalize: "words",
    placeholder: "Name",
    dir: "auto",
  };
  const fields = seats.map((one, seat) =>
    textField(one.pen ?? one.player, {
      ...typing,
      value: one.pen ? one.player : "",
      oninput: () => offer(seat),
    }),
  );

  /** A tapped name completes what is being typed, or else goes to the first pen that has none. */
  function offer(seat = -1) {
    const typed = fields.map((field) => field.value.trim());
    const free = known.filter((name) => !typed.includes(name));
    const completions = free.filter(
      (name) => typed[seat] && name.toLowerCase().includes(typed[seat].toLowerCase()),
    );
    const field = fields[completions.length ? seat : typed.indexOf("")];
    const chip = (name) => button({ onclick: () => ((field.value = name), offer()) }, h("bdi", {}, name));
    fill(offers, field && (completions.length ? completions : free).slice(0, OFFERED).map(chip));
  }

  async function finish() {
    const changed = seats
      .map((one, seat) => [one.player, fields[seat].value.trim() || (one.pen ?? one.player)])
      .filter(([player, name]) => name !== player);
    const change = {
      kind: "names",
      players: changed.map(([old]) => old),
      names: changed.map(([, name]) => name),
    };
    if (!changed.length || (await sheet.correct(change, seen))) panel.close();
  }

  const panel = openPanel(
    "Who played?",
    form(
      { class: "stack" },
      finish,
      seats.map((one, seat) =>
        h("label", { class: "name" }, mark(one), h("span", {}, one.pen ?? one.player), fields[seat]),
      ),
      offers,
      h("p", { class: "quiet" }, "A game counts in the standings only with its players' names."),
      h("div", { class: "submit" }, h("button", { class: "primary large" }, "Save the names")),
      button({ class: "plain", onclick: () => (panel.close(), pensPanel(sheet)) }, "These are not the pens"),
    ),
  );
  ask("evening").then(({ names }) => ((known = names), offer()), complain);
}

export function pensPanel(sheet) {
  const panel = openPanel("Which pens were used?");
  const [chosen, { pens }] = [new Set(), sheet.table.about];
  const offered = swatches({ ...pens, "light blue": "#2b93d9", "dark blue": pens.navy });
  const toggle = (pen) => {
    if (!chosen.delete(pen)) chosen.add(pen);
    draw();
  };
  const words =
    "Choose one for each player, or none to let the referee tell. " +
    "The corrections start afresh, and each name stays with its pen.";
  const draw = () =>
    fill(
      panel.body,
      h(
        "div",
        { class: "chips" },
        offered.map(([pen, ...shown]) =>
          button({ "aria-pressed": chosen.has(pen), "data-key": pen, onclick: () => toggle(pen) }, shown),
        ),
      ),
      h("p", { class: "quiet" }, words),
      button({ class: "primary", onclick: () => sheet.readAgain([...chosen]) }, "Read it again"),
    );
  draw();
}
