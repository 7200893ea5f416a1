// Checking one formula.

import { announce, button, fill, h } from "../dom.js";
import { keep, recall } from "../memory.js";
import { ask, newestOnly } from "../server.js";
import { lines, refusalCard, verdictCard } from "../verdict.js";
import { chosenModes, inModes, modesButton } from "./modes.js";
import { tile } from "./tile.js";

const WORDS = { valid: "Valid", invalid: "Not valid", unreadable: "Not understood" };
const EXAMPLES = ["H2O", "NaCl", "Ca(OH)2", "C2H5OH"];
const LONGEST = 200;

export function formulaTab() {
  const result = h("div", { class: "stack result" });
  const typing = {
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  };
  const field = h("input", {
    type: "text",
    ...typing,
    maxlength: LONGEST,
    "aria-label": "Formula",
    placeholder: "A formula",
    value: recall("formula", ""),
  });
  field.addEventListener("input", () => keep("formula", field.value));

  const offer = (formulas, lead) =>
    h(
      "div",
      { class: "chips" },
      formulas.map((formula) => button({ onclick: () => check(formula) }, lead, formula)),
    );

  const show = newestOnly((answer, error) => {
    if (error) return fill(result, refusalCard(error));
    if (!answer) {
      const help = h(
        "p",
        { class: "quiet" },
        "Type a formula to see whether it may be played, why, and what it is worth.",
      );
      return fill(
        result,
        h(
          "div",
          { class: "middle" },
          h(
            "div",
            { class: "tiles large", "aria-hidden": true },
            ["H", "H", "O"].map((one) => h("span", { class: "tile" }, one)),
          ),
          h("h2", {}, "Check a formula"),
          help,
          offer(EXAMPLES),
        ),
      );
    }
    const [verdict, set] = answer;
    const tiles =
      verdict.tiles.length > 0 &&
      h(
        "div",
        { class: "tiles", "aria-hidden": true },
        verdict.tiles.slice(0, 30).map((one) => tile(one, set)),
      );
    fill(
      result,
      verdictCard(
        verdict.status,
        inModes(WORDS[verdict.status]),
        verdict.summary,
        !verdict.typed.includes("*") && tiles,
        lines(verdict.notes),
      ),
      verdict.suggestions.length > 0 && offer(verdict.suggestions, "Check "),
    );
    announce(verdict.summary);
  }, result);

  function check(formula = field.value) {
    keep("formula", (field.value = formula));
    const modes = chosenModes();
    show(
      formula.trim() &&
        Promise.all([ask("scrabble/check", { formula, modes }), ask("scrabble/set", { modes })]),
    );
  }

  const onsubmit = (event) => {
    event.preventDefault();
    // The phone's keyboard would hide the verdict.
    if (matchMedia("(pointer: coarse)").matches) field.blur();
    check();
  };
  field.addEventListener("focus", () => field.select());
  const form = h("form", { class: "entry", onsubmit }, field, h("button", { class: "primary" }, "Check"));
  return {
    page: h("div", { class: "column formula" }, result, form),
    tool: modesButton(() => check()),
    onShow: () => check(),
  };
}
