// The frame: which tab is shown, and the button that belongs to none.

import { button, fill, h, icon, iconButton } from "./dom.js";
import { elementisTab } from "./elementis/tab.js";
import { eveningTab } from "./evening.js";
import { invitePanel } from "./invite.js";
import { keep, recall } from "./memory.js";
import { moleculeTab } from "./molecule/tab.js";
import { complain } from "./panel.js";
import { formulaTab } from "./scrabble/formula.js";
import { scrabbleTab } from "./scrabble/tab.js";
import { ask, sendUnsent } from "./server.js";
import { sit } from "./tab.js";
import { refusalCard } from "./verdict.js";

// Each gives `{ page, tool, onShow }`: its element, its button for the header, and what to do when it appears.
const TABS = {
  evening: (about) => eveningTab(about, sit),
  molecule: moleculeTab,
  formula: formulaTab,
  scrabble: scrabbleTab,
  elementis: elementisTab,
};
const main = document.querySelector("main");
const made = new Map();
const invite = () => invitePanel().catch(complain);
let about;

/** A browser that remembers nothing may still have a game under way, from before a restart. */
async function usualTab() {
  const kept = recall("tab", null);
  if (Object.hasOwn(TABS, kept)) return kept;
  const { games } = await ask("evening");
  return games.find((game) => game.is_own && !game.finished)?.game ?? "molecule";
}

async function show() {
  const address = location.hash;
  const [asked, place = ""] = address.slice(1).split("/");
  try {
    if (!about) {
      about = await ask("about");
      await sendUnsent();
    }
    const name = Object.hasOwn(TABS, asked) ? asked : await usualTab();
    if (!made.has(name)) made.set(name, TABS[name](about));
    const tab = await made.get(name);
    if (location.hash !== address) return;
    if (name !== asked) history.replaceState(null, "", `#${name}`);
    keep("tab", name);
    for (const link of document.querySelectorAll("nav a"))
      link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
    fill(main, tab.page);
    fill(document.getElementById("tools"), tab.tool, iconButton("code", "Invite a phone", invite));
    // What the tab showed last may be out of date.
    main.ariaBusy = "true";
    await tab.onShow?.(decodeURIComponent(place));
    if (asked === "share") invite();
  } catch (error) {
    made.delete(asked);
    const again = button({ class: "primary", onclick: show }, icon("undo"), "Try again");
    fill(main, h("div", { class: "column" }, refusalCard(error), again));
  } finally {
    main.ariaBusy = null;
  }
}

addEventListener("hashchange", show);
show();
