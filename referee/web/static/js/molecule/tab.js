// Molecule, from choosing a photo until it has been read. The phone keeps only the names of its sheets.

import { button, fill, h, icon, pause } from "../dom.js";
import { complain, openPanel } from "../panel.js";
import { keep, recall } from "../memory.js";
import { Refusal, ask, upload } from "../server.js";
import { refusalCard } from "../verdict.js";
import { Sheet } from "./sheet.js";
import { Waiting, photoButtons, welcome } from "./start.js";

const POLL_MS = 200;
const QUEUED_POLL_MS = 700;
const RETRY_MS = 2000;

const pathOf = (name) => `molecule/sheets/${name}`;

export function moleculeTab(about) {
  const page = h("div", { class: "tab" });
  // The newest is last. An earlier one stays until the new photo has been read, in case that fails.
  let names = recall("sheets", []);
  let run = 0;

  const remember = (kept) => keep("sheets", (names = kept));
  const discard = (name) => ask(pathOf(name), null, "DELETE").catch(() => {});

  function fail(error, retry) {
    const back =
      names.length > 0 &&
      button({ class: "plain", onclick: () => follow() }, icon("back"), "Back to the last sheet");
    const again = retry && button({ class: "large", onclick: retry }, icon("undo"), "Send it again");
    fill(
      page,
      h(
        "div",
        { class: "column welcome" },
        refusalCard(error),
        h("div", { class: "middle" }),
        again,
        photoButtons(send),
        back,
      ),
    );
  }

  async function send(file) {
    const preview = URL.createObjectURL(file);
    const waiting = new Waiting(preview);
    run += 1;
    try {
      if (file.size > about.upload_bytes)
        throw new Refusal(
          "too-large",
          `the photo is larger than the limit of ${about.upload_bytes / 1e6} MB`,
        );
      waiting.say("Sending the photo", 0);
      fill(page, waiting.element);
      await ask("molecule/room");
      const { id } = await upload("molecule/sheets", file, (share) =>
        waiting.say("Sending the photo", share),
      );
      remember([...names, id]);
      await follow(waiting);
    } catch (error) {
      fail(error, error.code !== "too-large" && (() => send(file)));
    }
    URL.revokeObjectURL(preview);
  }

  /** Asks after the newest sheet until it has been read. A phone that was locked or out of range carries on. */
  async function follow(waiting = new Waiting()) {
    const [name, mine] = [names.at(-1), ++run];
    const wait = (words, ms) => {
      waiting.say(words);
      if (!page.contains(waiting.element)) fill(page, waiting.element);
      return pause(ms);
    };
    while (mine === run) {
      const state = await ask(pathOf(name)).catch((error) => error);
      if (mine !== run) return;
      if (state.stage === "ready") return show(name, state);
      if (state.code === "unreachable") await wait("Looking for the referee. Check the Wi-Fi.", RETRY_MS);
      else if (state.ahead)
        await wait(`Waiting behind ${state.ahead} ${state.ahead > 1 ? "photos" : "photo"}`, QUEUED_POLL_MS);
      else if (state.stage === "pending")
        await wait(state.ahead === 0 ? "Your photo is next" : "Reading the sheet", POLL_MS);
      else return lose(name, state);
    }
  }

  function lose(name, state) {
    if (state.code !== "old-link") remember(names.filter((other) => other !== name));
    if (state.stage === "failed") discard(name);
    if (state.code === "no-such-game" && !page.querySelector(".sheet")) {
      remember([]);
      fill(page, welcome(send));
      complain(state);
    } else fail(state instanceof Error ? state : new Error(state.refusal));
  }

  function show(name, state) {
    names.filter((other) => other !== name).forEach(discard);
    remember([name]);
    const sheet = new Sheet(pathOf(name), state, about, { follow, newPhoto: () => offerNew(sheet.state) });
    fill(page, sheet.element);
    if (state.refusal) complain(new Error(state.refusal));
  }

  function offerNew({ saved }) {
    const take = (file) => {
      panel.close();
      send(file);
    };
    const panel = openPanel(
      "A new photo",
      !saved && h("p", {}, "This sheet is not saved, and a new photo replaces it."),
      photoButtons(take),
    );
  }

  page.addEventListener("dragover", (event) => event.preventDefault());
  page.addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file && page.querySelector("input[type=file]")) send(file);
  });
  if (names.length) follow();
  else fill(page, welcome(send));
  return { page };
}
