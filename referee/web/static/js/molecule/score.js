// The cards that only show: the verdict, its arithmetic, and the open moves.

import { button, counted, h, icon, sentence } from "../dom.js";
import { mark } from "../marks.js";
import { faultsOf, lines, verdictCard } from "../verdict.js";

const SHEET_WORDS = {
  valid: "Sure",
  invalid: "Foul",
  unsure: "Needs a look",
  unreadable: "Unreadable",
};

export function scoreCard({ verdict, players }, { name, is_saved, rules }) {
  const score = (one) => h("li", {}, mark(one), h("bdi", {}, one.player), h("b", {}, one.points));
  const kept = h(
    "p",
    { class: "kept" },
    icon(is_saved ? "folder" : "ask"),
    h("span", {}, is_saved ? `Saved as ${name}` : "Only a question, so nothing is saved"),
    rules && h("span", {}, `House rules: ${rules}`),
  );
  return verdictCard(
    verdict.status,
    SHEET_WORDS[verdict.status],
    verdict.summary,
    h("ul", { class: "scores", "aria-label": "Scores" }, players.map(score)),
    lines(faultsOf(verdict)),
    kept,
  );
}

export function arithmeticCard({ verdict, players, questions }) {
  const sum = (one) => {
    const terms = Object.entries(one.atoms)
      .reverse()
      .map(([value, count]) => `${count}×${value}`)
      .join(" + ");
    const blockers =
      one.blockers > 0 &&
      `; ${one.blockers} ${one.blockers > 1 ? "blockers score" : "blocker scores"} nothing`;
    const who = h("b", {}, h("bdi", {}, one.player), one.pen && ` (${one.pen})`);
    return h(
      "li",
      {},
      mark(one),
      h("div", {}, who, h("p", { class: "quiet" }, terms && `${terms} = `, one.points, blockers)),
    );
  };
  const notes = verdict.notes.filter((note) => !questions.some((question) => question.text === note));
  return h(
    "section",
    { class: "card", "aria-label": "Arithmetic" },
    h("h3", {}, "How it adds up"),
    h("ul", { class: "sums" }, players.map(sum)),
    lines(notes, "quiet"),
  );
}

export function movesCard({ view, photo }, { summary, moves, closed }) {
  const row = (text, place) =>
    h("li", {}, button({ class: "row", onclick: () => photo.lookAt(place) }, sentence(text), icon("next")));
  const atomOf = ({ atom }) => view.verdict.atoms.find((one) => one.id === atom);
  // That a coin does not fit is what players dispute.
  const walledFirst = [...closed].sort(
    (one, other) => Number(other.why === "no-room") - Number(one.why === "no-room"),
  );
  const own = (one) => {
    const open = moves.filter((move) => move.player === one.player);
    const shut = walledFirst.filter((other) => atomOf(other).player === one.player);
    const count = h("span", { class: "quiet" }, open.length ? counted(open.length, "move") : "no move");
    return h(
      "details",
      {},
      h("summary", {}, mark(one), h("bdi", {}, one.player), count, icon("next")),
      h(
        "ul",
        { "aria-label": "Moves" },
        open.map((move) => row(move.text, move)),
      ),
      shut.length > 0 && h("h3", {}, "Where nothing can be added"),
      h(
        "ul",
        { "aria-label": "Closed atoms" },
        shut.map((other) => row(other.text, atomOf(other))),
      ),
    );
  };
  const key =
    "On the photo, each ring shows the most that a player may draw there, and B is a blocker. " +
    "A dashed ring is instead of a neighbour, and brackets mark a tight spot.";
  return h(
    "section",
    { class: "card moves", "aria-label": "Open moves" },
    h("h2", {}, summary),
    moves.length + closed.length > 0 && view.players.map(own),
    moves.length > 0 && h("p", { class: "quiet" }, key),
  );
}
