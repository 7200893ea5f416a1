// Panels and messages, which rise over the page, and the pause that makes a double tap count once.

import { h, icon, iconButton, sentence } from "./dom.js";

const DOUBLE_TAP_MS = 320;
const TOAST_MS = 6000;

const topPanel = () => [...document.querySelectorAll("dialog")].findLast((panel) => panel.open);

let settleTimer;

/** What is under the finger is about to change, so the second half of a double tap must land nowhere. */
export function settle() {
  const { classList } = document.body;
  classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => classList.remove("settling"), DOUBLE_TAP_MS);
}

/** It has `body` to fill, and `close()`. */
export function openPanel(title, ...children) {
  const body = h("div", { class: "stack" }, children);
  const close = () => {
    settle();
    HTMLDialogElement.prototype.close.call(panel);
  };
  const panel = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => panel.remove(),
      onclick: (event) => event.target === panel && close(),
    },
    h(
      "div",
      { class: "panel" },
      h("div", { class: "heading" }, h("h2", {}, title), iconButton("no", "Close", close)),
      body,
    ),
  );
  document.body.append(panel);
  panel.showModal();
  settle();
  catchBack();
  return Object.assign(panel, { body, close });
}

export function closePanels() {
  for (const panel of document.querySelectorAll("dialog")) panel.close();
}

// Back closes a panel, by way of a spare entry in the history. If no panel is left, Back passes over it.
let spareAt = history.state?.spare ? location.href : null;

function catchBack() {
  if (!history.state?.spare) history.pushState({ spare: true }, "");
  spareAt = location.href;
}

addEventListener("popstate", () => {
  const leftSpare = spareAt === location.href && !history.state?.spare;
  spareAt = history.state?.spare ? location.href : null;
  if (!leftSpare) return closePanels();
  if (!topPanel()) return history.back();
  topPanel().close();
  if (topPanel()) catchBack();
});

let toastTimer;

function toast(line) {
  const place = document.getElementById("toast");
  place.replaceChildren(line);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), TOAST_MS);
}

export const tell = (text) => toast(h("p", { class: "message" }, icon("yes"), text));

export const clearToast = () => document.getElementById("toast").replaceChildren();

/** Says what went wrong, in the open panel if there is one. */
export function complain(error) {
  const panel = topPanel();
  const line = h("p", { class: "message complaint" }, icon("alert"), sentence(error.message));
  if (!panel) return toast(line);
  panel.querySelector(".complaint")?.remove();
  line.role = "alert";
  panel.querySelector(".stack").prepend(line);
  line.scrollIntoView({ block: "nearest" });
}
