// A game's tab: its first page, the table that the phone is at, or a question that belongs to no game.

import { button, fill, h, icon, iconButton } from "./dom.js";
import { gameList } from "./evening.js";
import { houseRules, joinPanel, reportPanel, startPanel } from "./forms.js";
import { GAMES, SCREENS } from "./games.js";
import { keep, recall } from "./memory.js";
import { complain } from "./panel.js";
import { ask, showCodeWhenAway } from "./server.js";
import { Table, stateOf } from "./table.js";

const [FIRST_PAGE, QUESTION] = ["", "?"];

const isUnfinished = (game) => !game.finished;

/** Goes to the table in its game's tab, or else in the evening's. */
export function sit({ game, name, view }) {
  if (!view || !SCREENS[game]) return void (location.hash = `evening/${encodeURIComponent(name)}`);
  goTo(game, name);
}

export const showQuestion = (game) => goTo(game, QUESTION);

function goTo(game, place) {
  keep(`at ${game}`, place);
  if (location.hash === `#${game}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = game;
}

/**
 * Gives a tab for `main.js`.
 * - `welcome()` is the picture and words of the first page.
 * - `setup(settings)` gives the game's part of the panel that starts one, as `startPanel` takes it.
 * - `starter()` stands in for the button that opens that panel.
 * - `isOpen(game)` says which of the evening's games are worth going back to.
 * - `question` has a `label`, and `open()`, which gives `{ page, tool }`. With `isLeftOver`, an earlier
 *   release has left a board for it in this browser.
 */
export function gameTab(
  game,
  about,
  { welcome, setup = null, starter = null, isOpen = isUnfinished, question },
) {
  const [page, tool] = [h("div", { class: "tab" }), h("div", { class: "tab" })];
  const start = async (first = [], settings = {}) =>
    startPanel(game, about, await setup(settings), sit, first);
  let visits = 0;

  function go(place) {
    keep(`at ${game}`, place);
    onShow().catch(complain);
  }

  async function onShow() {
    const visit = ++visits;
    const shown = await screenAt(recall(`at ${game}`, null));
    if (visit !== visits) return;
    fill(page, shown.page);
    fill(tool, shown.tool);
    shown.onShow?.();
  }

  async function screenAt(place) {
    showCodeWhenAway(null);
    if (place === QUESTION || (place === null && question.isLeftOver)) {
      const { tool, ...shown } = await question.open();
      return { ...shown, tool: [iconButton("back", "Back to the games", () => go(FIRST_PAGE)), tool] };
    }
    try {
      if (place) return atTable(await stateOf(place));
    } catch (error) {
      if (error.code !== "no-such-game") throw error;
      keep(`at ${game}`, FIRST_PAGE);
      complain(error);
    }
    const own = (await ask("evening")).games.filter((one) => one.is_own && one.game === game && isOpen(one));
    // On another port the browser has forgotten the table, but the referee still knows the phone.
    return place === null && own.length ? screenAt(own[0].name) : firstPage(own);
  }

  function atTable(state) {
    keep(`at ${game}`, state.name);
    const again = (names, settings) => start(names, settings).catch(complain);
    const table = new Table(state, about, { leave: () => go(FIRST_PAGE), again });
    return { page: table.element, tool: table.tool };
  }

  const firstPage = (own) => ({
    tool: null,
    page: h(
      "div",
      { class: "column welcome" },
      h("div", { class: "middle" }, welcome(), houseRules(about, game)),
      own.length > 0 && gameList("Carry on", own.slice(0, 3), (name) => go(name)),
      starter?.() ??
        button(
          { class: "primary large", onclick: () => start().catch(complain) },
          icon("plus"),
          `Start a game of ${GAMES[game].title}`,
        ),
      button({ onclick: () => go(QUESTION) }, icon("ask"), question.label),
      h(
        "div",
        { class: "pair" },
        button({ onclick: () => joinPanel(about, sit) }, icon("key"), "Join a table"),
        button({ onclick: () => reportPanel(about, game, () => {}) }, icon("pen"), "Report a result"),
      ),
    ),
  });

  return { page, tool, onShow };
}
