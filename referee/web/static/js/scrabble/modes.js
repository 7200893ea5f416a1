// The modes that the table plays in, for both the formula and the board.

import { button, fill, h, icon } from "../dom.js";
import { complain, openPanel } from "../panel.js";
import { keep, recall } from "../memory.js";
import { ask } from "../server.js";

let modes = recall("modes", []);

export const chosenModes = () => modes;

/** For a verdict, which may hold only in these modes. */
export const inModes = (word) => (modes.length ? `${word} · ${modes.join(", ")}` : word);

export const modesButton = (onChange) =>
  button({ class: "pill", onclick: () => choose(onChange).catch(complain) }, icon("sliders"), "Modes");

async function choose(onChange) {
  const offered = (await ask("scrabble/set", {})).modes;
  const toggle = (mode) => {
    modes = Object.keys(offered).filter((other) => modes.includes(other) !== (other === mode));
    keep("modes", modes);
    onChange();
  };
  const row = ([mode, meaning]) =>
    h(
      "label",
      { class: "switch" },
      h("span", {}, h("b", {}, mode), h("span", { class: "quiet" }, meaning)),
      h("input", { type: "checkbox", checked: modes.includes(mode), onchange: () => toggle(mode) }),
    );
  const panel = openPanel("Modes");
  fill(
    panel.body,
    Object.entries(offered).map(row),
    button({ class: "primary", onclick: () => panel.close() }, "Done"),
  );
}
