// The modes: those of a new game, and those that hold for a formula or a play that is asked about.

import { button, fill, h, icon, labelled, textField } from "../dom.js";
import { keep, recall } from "../memory.js";
import { complain, openPanel } from "../panel.js";
import { ask } from "../server.js";

let modes = recall("modes", []);

export const chosenModes = () => modes;

/** For a verdict, which may hold only in these modes. */
export const inModes = (word) => (modes.length ? `${word} · ${modes.join(", ")}` : word);

export const modesButton = (onChange) =>
  button({ class: "pill", onclick: () => choose(onChange).catch(complain) }, icon("sliders"), "Modes");

function switches(offered, meanings, chosen, onChange) {
  const toggle = (mode) =>
    onChange((chosen = offered.filter((other) => chosen.includes(other) !== (other === mode))));
  return offered.map((mode) =>
    h(
      "label",
      { class: "switch" },
      h("span", {}, h("b", {}, mode), h("span", { class: "quiet" }, meanings[mode])),
      h("input", { type: "checkbox", checked: chosen.includes(mode), onchange: () => toggle(mode) }),
    ),
  );
}

async function choose(onChange) {
  const set = await ask("scrabble/set", {});
  const take = (chosen) => (keep("modes", (modes = chosen)), onChange());
  const panel = openPanel("Modes");
  fill(
    panel.body,
    switches(set.question_modes, set.modes, modes, take),
    button({ class: "primary", onclick: () => panel.close() }, "Done"),
  );
}

/** This game's part of the panel that starts one. `last` are the settings of the game before. */
export async function gameSetup(last) {
  const meanings = (await ask("scrabble/set", {})).modes;
  const rounds = textField("Rounds", {
    value: last.rounds,
    placeholder: "Until the tiles run out",
    inputmode: "numeric",
    pattern: " *[1-9][0-9]{0,2} *",
    title: "A number from 1 to 999",
  });
  let chosen = Object.keys(meanings).filter((mode) => last.mode?.toLowerCase().includes(mode));
  const rows = switches(Object.keys(meanings), meanings, chosen, (now) => (chosen = now));
  return {
    element: [labelled("Rounds", rounds), labelled("Modes, if you like", rows)],
    content: () => ({ modes: chosen, rounds: Number(rounds.value) || null }),
  };
}
