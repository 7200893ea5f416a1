// The first question, with its close-up. Nearly every answer is one tap.

import { button, fill, h, icon } from "../dom.js";
import { mark } from "../marks.js";
import { settle } from "../panel.js";
import { VALUES } from "./choices.js";
import { atomPanel, pensPanel } from "./panels.js";
import { closeUp } from "./photo.js";
import { placePanel } from "./place.js";

const answer = (onclick, sign, text) => button({ onclick }, icon(sign), text);

export function questionCard(sheet) {
  const { view } = sheet;
  const [question, count] = [view.questions[0], view.questions.length];
  const atom = view.verdict.atoms.find((one) => one.id === question.atoms[0]);
  const [words, answers] = [h("p", {}, question.text), h("div", { class: "stack" })];
  if (question.code === "show-through") {
    const rings =
      question.atoms.length > 1 ? `Are these ${question.atoms.length} faint rings` : "Is this faint ring";
    // To say that they are atoms is not to say that this one was read rightly.
    const keep = () => {
      settle();
      fill(words, `They all stay. What is atom ${atom.id}?`);
      fill(answers, aboutAtom(sheet, atom, false));
    };
    fill(words, `${rings} on the back of the page?`);
    fill(
      answers,
      h(
        "div",
        { class: "pair" },
        answer(() => sheet.correct({ kind: "drop", atom: atom.id }), "yes", "Yes, on the back"),
        answer(keep, "no", "No, on this side"),
      ),
    );
  } else fill(answers, atom ? aboutAtom(sheet, atom, true) : aboutSheet(sheet, question));
  const lookAt = () => sheet.photo.lookAt(question.circle);
  return h(
    "section",
    { class: "card question", "aria-label": "Question", tabindex: -1 },
    h(
      "div",
      { class: "beside" },
      question.circle &&
        button(
          { class: "bare", "aria-label": "Show it on the photo", onclick: lookAt },
          closeUp(view, question.circle, { withAtoms: !atom }),
        ),
      h("div", {}, h("h3", {}, count > 1 ? `First of ${count} questions` : "One question"), words),
    ),
    sheet.mayChange && answers,
  );
}

function aboutAtom(sheet, atom, mayBeNone) {
  const answer = (attributes, change, ...shown) =>
    button({ ...attributes, onclick: () => sheet.correct({ atom: atom.id, ...change }) }, shown);
  const digit = (value) =>
    value === atom.value
      ? answer(
          { class: "as-read", "aria-label": `Yes, it is ${atom.player} ${value}` },
          { kind: "confirm" },
          value,
          h("small", {}, "as read"),
        )
      : answer({ "aria-label": `It is a ${value}` }, { kind: "set", value }, value);
  const pen = (one) =>
    answer(
      { "aria-label": `It is ${one.player}'s` },
      { kind: "set", player: one.player },
      mark(one),
      h("bdi", {}, `${one.player}'s`),
    );
  return [
    h("div", { class: "digits" }, [...new Set([...VALUES, atom.value])].map(digit)),
    h(
      "div",
      { class: "chips" },
      sheet.view.players.filter((one) => one.player !== atom.player).map(pen),
      mayBeNone && answer({}, { kind: "drop" }, icon("bin"), "No atom"),
      button({ onclick: () => atomPanel(sheet, atom) }, "Other…"),
    ),
  ];
}

function aboutSheet(sheet, { code, circle, about_pens }) {
  const isCover = code === "cover";
  const nothing = isCover ? "Nothing else is hidden" : "No atom here";
  const allIsWell = circle ? nothing : about_pens ? "The pens are right" : "I checked, all is well";
  const add = () => placePanel(sheet, { point: circle, isMissed: true });
  return h(
    "div",
    { class: "chips" },
    about_pens && answer(() => pensPanel(sheet), "people", "Name the pens"),
    circle && answer(add, "plus", isCover ? "Add a hidden atom" : "Add an atom here"),
    code !== "out-of-time" && answer(() => sheet.correct({ kind: "accept" }), "yes", allIsWell),
    (isCover || !circle) && answer(() => sheet.offerPhoto(true), "camera", "Take it again"),
  );
}
