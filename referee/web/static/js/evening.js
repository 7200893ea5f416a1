// The evening at a glance: the open tables, the finished games and the standings.

import { button, choice, counted, fill, h, icon } from "./dom.js";
import { joinPanel, reportPanel } from "./forms.js";
import { GAMES } from "./games.js";
import { keep, recall } from "./memory.js";
import { complain } from "./panel.js";
import { ask, showCodeWhenAway, watch } from "./server.js";
import { Table, stateOf } from "./table.js";

const REMARKS = { invalid: "has a fault", unsure: "needs a look", unreadable: "cannot be read" };
const WHY_NOT = {
  machine: ": a machine played",
  unnamed: ": it needs names",
  unplayed: ": nobody scored",
  position: ": it starts from a position",
  undecided: ": its winner is not certain",
  "same-turns": ": a copy",
  "same-photo": ": its photo was saved again",
  "same-sheet": ": it was photographed again",
};

const section = (title, ...children) =>
  h("section", { class: "stack", "aria-label": title }, h("h3", {}, title), children);

/** `open` gets the name of the game that is tapped. */
export function gameList(title, games, open, whenEmpty = "") {
  const row = ({ name, game, status, scores, winners, finished, obstacle, needs_look, is_own }) => {
    const score = ([player, points]) =>
      h(
        "span",
        { class: winners.includes(player) && "winner" },
        h("bdi", {}, player),
        " ",
        h("b", {}, points),
      );
    const waits = game === "scrabble" && obstacle === "undecided" && "waits for the tiles left";
    const remark =
      REMARKS[needs_look ? "unsure" : status] ??
      (finished ? obstacle && `not in the standings${WHY_NOT[obstacle] ?? ""}` : waits);
    const words = [
      h("span", { class: "title" }, GAMES[game].title),
      [is_own && "your table", remark].filter(Boolean).map((text) => h("span", {}, text)),
    ];
    return h(
      "li",
      {},
      button(
        { class: "game", "data-key": name, title: name, onclick: () => open(name) },
        icon(GAMES[game].sign),
        h(
          "span",
          {},
          h("span", { class: "sides" }, scores.length ? scores.map(score) : name),
          h("small", {}, words),
        ),
      ),
    );
  };
  return section(
    title,
    games.length ? h("ul", { class: "games" }, games.map(row)) : h("p", { class: "quiet" }, whenEmpty),
  );
}

function standings(tables, redraw) {
  if (!tables.all)
    return section("Standings", h("p", { class: "quiet" }, "A game counts once it is finished."));
  const played = Object.keys(GAMES).filter((game) => tables[game]);
  const chosen = tables[recall("standings", "all")] ? recall("standings", "all") : "all";
  const options = [["all", "All"], ...played.map((game) => [game, GAMES[game].title])];
  const row = ({ rank, player, games, wins, points, unsure }) =>
    h(
      "tr",
      { class: rank === 1 && "winner" },
      h("td", {}, rank),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, player),
        unsure > 0 && h("small", { class: "quiet" }, ` ${unsure} unsure`),
      ),
      [games, wins, points].map((number) => h("td", {}, number)),
    );
  const heads = ["", "Player", "Games", "Wins", "Points"].map((head) => h("th", { scope: "col" }, head));
  return section(
    "Standings",
    played.length > 1 && choice("Game", options, chosen, (game) => (keep("standings", game), redraw())),
    h(
      "div",
      { class: "card" },
      h("table", { class: "standings" }, h("tr", {}, heads), tables[chosen].map(row)),
    ),
  );
}

/** `sit` goes to a table that the phone has joined. */
export function eveningTab(about, sit) {
  const [page, tool] = [h("div", { class: "tab" }), h("div", { class: "tab" })];
  const open = (name) => void (location.hash = `evening/${encodeURIComponent(name)}`);
  const leave = () => void (location.hash = "evening");

  async function glance() {
    const element = h("div", { class: "evening" });
    let [path, evening] = ["evening", await ask("evening")];
    const take = (answer) => {
      if (!answer || JSON.stringify(answer) === JSON.stringify(evening)) return;
      evening = answer;
      draw();
    };
    const showAll = () => ask((path = "evening?all")).then(take, complain);
    const refresh = watch(element, () => path, take);

    function draw() {
      // An open table keeps its place while others move.
      const playing = evening.games.filter((game) => !game.finished);
      playing.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
      const finished = evening.games.filter((game) => game.finished);
      fill(
        element,
        h(
          "div",
          { class: "pair" },
          button({ onclick: () => joinPanel(about, sit) }, icon("key"), "Join a table"),
          button({ onclick: () => reportPanel(about, null, refresh) }, icon("pen"), "Report a result"),
        ),
        !evening.is_whole &&
          h(
            "p",
            { class: "message complaint" },
            "The folder has too many files, so only some are shown and counted.",
          ),
        gameList("Playing now", playing, open, "Nobody yet. Start a game in its own tab."),
        standings(evening.standings, draw),
        h(
          "div",
          { class: "stack" },
          gameList("Finished", finished, open, "No game has ended yet."),
          evening.earlier > 0 &&
            button({ class: "plain", onclick: showAll }, `Show ${counted(evening.earlier, "earlier game")}`),
        ),
      );
    }

    draw();
    return { element, tool: null };
  }

  /** `name` is that of a table, from the address. */
  async function onShow(name) {
    const address = location.hash;
    showCodeWhenAway(null);
    try {
      const shown = name ? new Table(await stateOf(name), about, { leave }) : await glance();
      if (location.hash !== address) return;
      fill(page, shown.element);
      fill(tool, shown.tool);
    } catch (error) {
      if (error.code !== "no-such-game") throw error;
      complain(error);
      location.replace("#evening");
    }
  }

  return { page, tool, onShow };
}
