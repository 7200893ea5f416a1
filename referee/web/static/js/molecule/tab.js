// Molecule, on the shared frame. A game is played on paper, so its table begins with a photo.

import { Camera } from "../camera.js";
import { h } from "../dom.js";
import { SCREENS } from "../games.js";
import { keep, recall } from "../memory.js";
import { ask, changeId, withQuery } from "../server.js";
import { gameTab, showQuestion, sit } from "../tab.js";
import { Table, stateOf } from "../table.js";
import { Sheet, UNSAVED } from "./sheet.js";
import { welcome } from "./welcome.js";

let camera;

/** There is one, as the evening shows sheets too. */
function cameraFor(about) {
  if (!camera) (camera = new Camera("molecule", about, show)).resume();
  return camera;
}

SCREENS.molecule = (table) => new Sheet(table, cameraFor(table.about));

async function show(name, query) {
  const state = await stateOf(name);
  if (query.table && location.hash.startsWith("#evening/")) dispatchEvent(new HashChangeEvent("hashchange"));
  else if (state.is_saved) sit(state);
  else {
    const last = recall("asked sheet", name);
    if (last !== name) forget(last);
    keep("asked sheet", name);
    showQuestion("molecule");
  }
}

/** The referee would clear it away by itself when it stops. */
const forget = (name) =>
  stateOf(name)
    .then(({ version }) =>
      ask(withQuery("table/discard", { table: name, seen: version, change: changeId() }), {}),
    )
    .catch(() => {});

async function questionScreen(about) {
  const name = recall("asked sheet", null);
  const state = name && (await stateOf(name).catch(() => null));
  if (state) return { page: new Table(state, about, { leave: () => showQuestion("molecule") }).element };
  const words =
    'In the middle of a game, photograph the page and ask "May I draw this here?" Nothing is saved.';
  return {
    page: h(
      "div",
      { class: "column welcome" },
      h("div", { class: "middle" }, welcome("Ask about a sheet", words)),
      cameraFor(about).buttons(UNSAVED),
    ),
  };
}

export function moleculeTab(about) {
  const words = "Photograph the whole page from above, in good light, with nothing lying on it.";
  const tab = gameTab("molecule", about, {
    welcome: () => welcome("Score a sheet", words),
    starter: () => camera.buttons(),
    isOpen: ({ status, obstacle }) => status === "unsure" || obstacle === "unnamed",
    question: { label: "Ask about a sheet", open: () => questionScreen(about) },
  });
  cameraFor(about);
  tab.page.addEventListener("dragover", (event) => event.preventDefault());
  tab.page.addEventListener("drop", (event) => {
    const chooser = tab.page.querySelector("input[type=file]");
    event.preventDefault();
    if (!chooser) return;
    chooser.files = event.dataTransfer.files;
    chooser.dispatchEvent(new Event("change"));
  });
  return tab;
}
