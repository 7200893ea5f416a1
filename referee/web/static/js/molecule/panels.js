// The panels that change a sheet. Each action says whether it worked, and a panel closes only then.

import { button, choice, fill, h, icon, labelled, sentence } from "../dom.js";
import { openPanel } from "../panel.js";
import { mark } from "../marks.js";
import { closeUp } from "./photo.js";

export const VALUES = [1, 2, 3, 4, 5];
// No rule allows these, but a player may have written one.
const ODD_VALUES = [0, 6, 7, 8, 9];

const closing =
  (panel, action) =>
  async (...given) =>
    (await action(...given)) && panel.close();

const digits = (label, values, chosen, choose) =>
  choice(
    label,
    values.map((value) => [value, value]),
    chosen,
    choose,
    "digits",
  );

const players = (sheet, chosen, choose) =>
  choice(
    "Player",
    sheet.players.map((one) => [one.player, mark(one), h("bdi", {}, one.player)]),
    chosen,
    choose,
    "chips",
  );

const swatches = (pens) => Object.entries(pens).map(([pen, colour]) => [pen, mark({ seat: 0, colour }), pen]);

function otherPens(sheet, pens, chosen, choose) {
  const unused = swatches(pens).filter(
    ([pen]) => !sheet.players.some((one) => [one.pen, one.player].includes(pen)),
  );
  return choice("Another pen", unused, chosen, choose, "chips");
}

const more = (summary, ...children) =>
  h(
    "details",
    { class: "more" },
    h("summary", {}, summary, icon("next")),
    h("div", { class: "stack" }, children),
  );

export async function atomPanel(sheet, atom, actions) {
  const panel = openPanel(`Atom ${atom.id}`);
  const correct = closing(panel, (change) => actions.correct({ atom: atom.id, ...change }));
  const set = (field) => (given) =>
    correct(given === atom[field] ? { kind: "confirm" } : { kind: "set", [field]: given });
  const carries = h("p", { class: "quiet", role: "status" }, "Working out what it can carry…");
  const worth = atom.foul
    ? "a foul"
    : atom.blocker
      ? "a blocker"
      : `${atom.points} ${atom.points === 1 ? "point" : "points"}`;
  const beside = () => {
    panel.close();
    addPanel(sheet, atom, actions, atom);
  };
  fill(
    panel.body,
    h(
      "div",
      { class: "beside" },
      closeUp(sheet, atom),
      h(
        "div",
        {},
        h("p", {}, h("b", {}, h("bdi", {}, atom.player), ` ${atom.value}`), `, ${worth}`),
        atom.doubt && h("p", {}, sentence(atom.doubt)),
        carries,
      ),
    ),
    labelled("Its number", digits("Number", VALUES, atom.value, set("value"))),
    labelled("Whose it is", players(sheet, atom.player, set("player"))),
    more(
      "Another number or pen",
      digits("Another number", ODD_VALUES, atom.value, set("value")),
      otherPens(sheet, actions.pens, null, set("player")),
    ),
    h(
      "div",
      { class: "pair" },
      button({ onclick: beside }, icon("plus"), "Add beside it"),
      button({ class: "danger", onclick: () => correct({ kind: "drop" }) }, icon("bin"), "No atom"),
    ),
  );
  carries.textContent = await actions.capacity(atom).then(
    (outlook) => outlook.text,
    (error) => sentence(error.message),
  );
}

/** At a point of the photo, or else touching `host`. */
export function addPanel(sheet, point, actions, host) {
  const panel = openPanel("Add an atom");
  const radii = sheet.verdict.atoms.map((atom) => atom.radius).sort((one, other) => one - other);
  const radius = point.radius ?? radii[radii.length >> 1] ?? sheet.size[0] / 25;
  const place = host ? { touching: [host.id] } : { x: Math.round(point.x), y: Math.round(point.y) };
  const atom = {};
  const [whose, pens, number] = [h("div"), h("div"), h("div")];
  const add = button(
    { class: "primary", onclick: closing(panel, () => actions.correct({ kind: "add", ...place, ...atom })) },
    icon("plus"),
    "Add it",
  );
  const draw = (change) => {
    Object.assign(atom, change);
    fill(
      number,
      digits("Number", VALUES, atom.value, (value) => draw({ value })),
    );
    fill(
      whose,
      players(sheet, atom.player, (player) => draw({ player })),
    );
    fill(
      pens,
      otherPens(sheet, actions.pens, atom.player, (player) => draw({ player })),
    );
    add.disabled = !(atom.player && atom.value);
  };
  const where = host
    ? `It goes where there is room beside atom ${host.id}.`
    : "For an atom that was missed or hidden. Its middle is the middle of this close-up.";
  draw({});
  fill(
    panel.body,
    h(
      "div",
      { class: "beside" },
      closeUp(sheet, { x: point.x, y: point.y, radius }),
      h("p", { class: "quiet" }, where),
    ),
    labelled("Its number", number),
    labelled("Whose it is", whose),
    more("Another pen", pens),
    add,
  );
}

/** With `thenSave`, the names are asked for on the way to saving. */
export function namesPanel(sheet, actions, thenSave) {
  const panel = openPanel(thenSave ? "Save the game" : "Who played?");
  const seats = [...sheet.players].sort((one, other) => one.seat - other.seat);
  const typing = {
    type: "text",
    maxlength: actions.nameLength,
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    placeholder: "Name",
    dir: "auto",
  };
  const fields = seats.map((one) => h("input", { ...typing, value: one.pen ? one.player : "" }));
  const finish = closing(panel, async () => {
    const named = seats.map((one, place) => ({
      player: one.player,
      name: fields[place].value.trim() || (one.pen ?? one.player),
    }));
    const changed = named.filter((one) => one.name !== one.player);
    if (changed.length && !(await actions.rename(changed))) return false;
    seats.forEach(
      (one, place) => (seats[place] = { ...one, pen: one.pen ?? one.player, player: named[place].name }),
    );
    return !thenSave || actions.save();
  });
  const onsubmit = (event) => {
    event.preventDefault();
    finish();
  };
  const pens = () => {
    panel.close();
    pensPanel(sheet, actions);
  };
  fill(
    panel.body,
    h(
      "form",
      { class: "stack", onsubmit },
      seats.map((one, place) =>
        h("label", { class: "name" }, mark(one), h("span", {}, one.pen ?? one.player), fields[place]),
      ),
      h("p", { class: "quiet" }, "A game counts in the standings only with its players' names."),
      thenSave &&
        sheet.questions.length > 0 &&
        h("p", {}, "A question is still open, so the saved score will not be sure."),
      h("button", { class: "primary" }, icon(thenSave ? "save" : "yes"), thenSave ? "Save" : "Done"),
      !thenSave && button({ class: "plain", onclick: pens }, "These are not the pens"),
    ),
  );
}

export function pensPanel(sheet, actions) {
  const panel = openPanel("Which pens were used?");
  const chosen = new Set();
  const offered = swatches({ ...actions.pens, "light blue": "#2b93d9", "dark blue": actions.pens.navy });
  const toggle = (pen) => {
    if (!chosen.delete(pen)) chosen.add(pen);
    draw();
  };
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
      h(
        "p",
        { class: "quiet" },
        "Choose one for each player. The photo is read again, so names and corrections start afresh.",
      ),
      button(
        {
          class: "primary",
          disabled: !chosen.size,
          onclick: closing(panel, () => actions.readAgain([...chosen])),
        },
        "Read it again",
      ),
    );
  draw();
}
