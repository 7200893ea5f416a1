// Asking the referee, and sending it changes. Addresses are relative, so each carries the page's key.

import { fill, h, icon, pause } from "./dom.js";
import { keep, recall } from "./memory.js";
import { clearToast, complain, settle, tell } from "./panel.js";

export class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const ANSWER_MS = 30_000;
const CHANGE_MS = 8000;
const WATCH_MS = 2000;
const WATCH_ANSWER_MS = 6000;
const RETRY_MS = [0, 400, 1000, 2000];
// After so long, nobody expects a change that was cut off to be made.
const UNSENT_MS = 10 * 60_000;

const TROUBLES = {
  unreachable: "the referee does not answer; check the Wi-Fi, and that it is still running",
  "old-link": "the referee has been restarted; scan its QR code again",
};
const connection = { trouble: null, unsent: null, waits: 0, code: null };

/** The code is shown while the referee is away, since the phone needs it if the laptop's address changes. */
export const showCodeWhenAway = (code) => void (connection.code = code);

let lookTimer;

/** So that the banner goes by itself, on a screen that asks nothing else. */
function lookAgain() {
  clearTimeout(lookTimer);
  lookTimer = setTimeout(() => request("about", null, "GET", WATCH_ANSWER_MS).catch(() => {}), 2 * WATCH_MS);
}

function note(facts) {
  const { trouble, unsent, waits, code } = Object.assign(connection, facts);
  document.body.classList.toggle("waiting", waits > 0);
  document.body.classList.toggle("away", Boolean(trouble));
  const words = [
    unsent && `${unsent} is not saved yet.`,
    trouble === "old-link"
      ? "The referee has been restarted. Scan its QR code again."
      : "Looking for the referee. Check the Wi-Fi, or scan its QR code again.",
    code && `This table's code is ${code}.`,
  ]
    .filter(Boolean)
    .join(" ");
  if (trouble === "unreachable") lookAgain();
  const banner = document.getElementById("connection");
  if (banner.textContent !== (trouble ? words : ""))
    fill(banner, trouble && h("p", {}, icon("alert"), words));
}

/** A status of 0 is no answer at all. */
function answerFrom(status, type, text) {
  const isJson = type?.includes("json");
  const trouble = status === 0 ? "unreachable" : status === 403 && !isJson ? "old-link" : null;
  note({ trouble });
  if (trouble) throw new Refusal(trouble, TROUBLES[trouble]);
  if (!isJson) throw new Refusal("refused", text.trim());
  const answer = JSON.parse(text);
  if (status >= 400) throw new Refusal(answer.faults[0].code, answer.faults[0].message);
  return answer;
}

/** Null if nothing came back. */
async function fetched(path, content, method, ms) {
  const body = content && { body: JSON.stringify(content), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(`api/${path}`, { method, signal: AbortSignal.timeout(ms), ...body });
    return {
      status: response.status,
      type: response.headers.get("Content-Type"),
      text: await response.text(),
    };
  } catch {
    return null;
  }
}

async function request(path, content, method, ms) {
  const start = Date.now();
  // A connection that the server has just closed fails at once, and not every browser tries another.
  const reply =
    (await fetched(path, content, method, ms)) ??
    (Date.now() - start < ms ? await fetched(path, content, method, ms) : null);
  return answerFrom(reply?.status ?? 0, reply?.type, reply?.text);
}

async function visibly(work) {
  note({ waits: connection.waits + 1 });
  try {
    return await work;
  } finally {
    note({ waits: connection.waits - 1 });
  }
}

/** For what may be sent twice without harm, such as a question. A change goes by `send`. */
export const ask = (path, content = null, method = content ? "POST" : "GET") =>
  visibly(request(path, content, method, ANSWER_MS));

export const withQuery = (path, query) =>
  `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;

/** The referee makes a change with this id only once. */
export const changeId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36).padStart(7, "0")).join(
    "",
  );

/** Sends a change until it is answered, one at a time. `label` names it for the player, as in "Undo". */
export async function send(label, path, content = {}) {
  const { unsent, trouble } = connection;
  if (unsent) throw new Refusal("busy", `${unsent} is still on its way, so this was not done`);
  if (trouble) throw new Refusal(trouble, `${TROUBLES[trouble]}. Nothing was changed`);
  clearToast();
  settle();
  return deliver({ label, path: withQuery(path, { change: changeId() }), content, time: Date.now() }).finally(
    clearToast,
  );
}

async function deliver(change) {
  keep("unsent", change);
  note({ unsent: change.label });
  try {
    for (let tries = 0; ; tries++) {
      try {
        return await visibly(request(change.path, change.content, "POST", CHANGE_MS));
      } catch (error) {
        if (error.code !== "unreachable" || Date.now() - change.time > UNSENT_MS) throw error;
        await visibly(pause(RETRY_MS[tries] ?? RETRY_MS.at(-1)));
      }
    }
  } finally {
    // The page that the new link opens sends it.
    if (connection.trouble !== "old-link") keep("unsent", null);
    note({ unsent: null });
  }
}

/** Finishes a change that a reload or a restart cut off, and says what became of it. */
export async function sendUnsent() {
  const change = recall("unsent", null);
  if (!change) return;
  try {
    if (Date.now() - change.time > UNSENT_MS) throw new Error("look whether it is there");
    await deliver(change);
    tell(`${change.label} was cut off, and is now saved.`);
  } catch (error) {
    keep("unsent", null);
    complain(new Error(`${change.label} was cut off: ${error.message}`));
  }
}

/** Asks again and again while `element` is on the page and in sight. `path` is called each time. */
export function watch(element, path, take) {
  const look = async () => {
    if (document.hidden || !element.isConnected || connection.unsent) return;
    const asked = path();
    const [answer, error] = await outcome(request(asked, null, "GET", WATCH_ANSWER_MS));
    // A change may have overtaken it.
    if (element.isConnected && asked === path() && !connection.unsent && !TROUBLES[error?.code])
      take(answer, error);
  };
  const loop = async () => {
    await look();
    timer = element.isConnected ? setTimeout(loop, WATCH_MS) : null;
    if (!timer) document.removeEventListener("visibilitychange", look);
  };
  let timer = setTimeout(loop, WATCH_MS);
  document.addEventListener("visibilitychange", look);
  return look;
}

/** `fetch` cannot tell how much has been sent. */
export async function upload(path, file, onProgress) {
  const request = new XMLHttpRequest();
  await new Promise((resolve) => {
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = resolve;
    request.open("POST", `api/${path}`);
    request.send(file);
  });
  return answerFrom(request.status, request.getResponseHeader("Content-Type"), request.responseText);
}

const outcome = (promise) =>
  Promise.resolve(promise).then(
    (answer) => [answer, null],
    (error) => [null, error],
  );

/**
 * Gives a function that takes a question's promise. `show` runs only with the answer to the newest.
 * Until then `element`, which holds the last answer, is greyed and takes no taps.
 */
export function newestOnly(show, element = null) {
  let newest = 0;
  return async (question) => {
    const number = ++newest;
    element?.setAttribute("aria-busy", "true");
    const [answer, error] = await outcome(question);
    if (number !== newest) return;
    element?.removeAttribute("aria-busy");
    show(answer, error);
  };
}

const refuseStale = ({ target }) => target instanceof Element && target.closest("[aria-busy=true]");
addEventListener("click", (event) => refuseStale(event) && event.stopPropagation(), { capture: true });
