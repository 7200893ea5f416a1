// A photo on its way: choosing it, sending it, and waiting until the referee has read it.

import { button, counted, fill, h, icon, pause } from "./dom.js";
import { keep, recall } from "./memory.js";
import { closePanels, openPanel } from "./panel.js";
import { Refusal, ask, changeId, upload, withQuery } from "./server.js";
import { refusalCard } from "./verdict.js";

const POLL_MS = 200;
const QUEUED_POLL_MS = 700;
const RETRY_MS = 2000;
// After so long, nobody is waiting for the photo any more.
const EXPECTED_MS = 30 * 60_000;
// The photo itself was not at fault.
const WORTH_RESENDING = ["unreachable", "queue-full", "no-such-photo", "cannot-write", "file-locked"];
const RESENDING = {
  ...Object.fromEntries(WORTH_RESENDING.map((code) => [code, "Send it again"])),
  "another-sheet": "Save it as another game",
};
// No other photo would be taken in its place either.
const OUT_OF_DATE = ["file-changed", "no-such-game", "not-your-table", "old-link"];

/**
 * It posts to `GAME/photos?change=TICKET`, and asks `GAME/photos/TICKET` for `{ is_read, ahead, result }`.
 * Then it calls `done(result, query, ticket)`. Make one for each game, and call `resume` when its tab opens.
 */
export class Camera {
  constructor(game, about, done) {
    this.path = `${game}/photos`;
    this.about = about;
    this.done = done;
    this.ticket = null;
  }

  /** The camera and the gallery. A laptop has only the second. `query` goes with the photo. */
  buttons(query = {}) {
    const picker = (attributes) =>
      h("input", {
        type: "file",
        hidden: true,
        ...attributes,
        // Android may reload the page behind the camera.
        onclick: () => this.expect(changeId(), query),
        oncancel: (event) => (event.stopPropagation(), this.expect(null)),
        onchange: ({ target }) => {
          if (target.files[0]) this.send(target.files[0], query);
          target.value = "";
        },
      });
    const camera = picker({ accept: "image/*", capture: "environment" });
    const gallery = picker({ accept: "image/*,.heic,.heif,.pdf" });
    const handheld = matchMedia("(pointer: coarse)").matches;
    return h(
      "div",
      { class: "stack" },
      camera,
      gallery,
      handheld &&
        button({ class: "primary large", onclick: () => camera.click() }, icon("camera"), "Take a photo"),
      button(
        { class: !handheld && "primary large", onclick: () => gallery.click() },
        icon("picture"),
        "Choose a photo",
      ),
    );
  }

  async send(file, query = {}, ticket = changeId()) {
    const preview = URL.createObjectURL(file);
    const start = async (say) => {
      const most = this.about.upload_bytes;
      if (file.size > most)
        throw new Refusal("too-large", `the photo is larger than the limit of ${most / 1e6} MB`);
      say("Sending the photo", 0);
      await ask("photos");
      const path = withQuery(this.path, { ...query, change: ticket });
      await upload(path, file, (share) => say("Sending the photo", share));
    };
    // Only a photo that may have arrived keeps its ticket, since the referee remembers a refusal by it.
    const again = ({ code }) =>
      this.send(file, code === "another-sheet" ? {} : query, code === "unreachable" ? ticket : changeId());
    await this.follow(ticket, query, start, preview, again);
    URL.revokeObjectURL(preview);
  }

  /** For a photo that the referee has already. */
  readAgain(path, query, content) {
    const ticket = changeId();
    return this.follow(ticket, query, () => ask(withQuery(path, { ...query, change: ticket }), content));
  }

  /** Carries on after a reload, or says that the photo did not arrive. */
  resume() {
    const { ticket, query, time } = recall(this.path, {});
    if (Date.now() - time < EXPECTED_MS) this.follow(ticket, query);
  }

  expect(ticket, query = {}) {
    this.ticket = ticket;
    keep(this.path, ticket && { ticket, query, time: Date.now() });
  }

  /** A phone that was locked or out of range carries on, and so does one whose panel was closed. */
  async follow(ticket, query, start = null, preview = null, again = null) {
    closePanels();
    this.expect(ticket, query);
    const { panel, say } = waitingPanel(preview);
    try {
      await start?.(say);
      while (this.ticket === ticket) {
        const answer = await ask(`${this.path}/${ticket}`).catch((error) => {
          if (error.code !== "unreachable") throw error;
        });
        if (answer?.is_read) return await this.done(answer.result, query, ticket);
        say(wordsFor(answer));
        await pause(!answer ? RETRY_MS : answer.ahead ? QUEUED_POLL_MS : POLL_MS);
      }
    } catch (error) {
      const resend = again && RESENDING[error.code];
      openPanel(
        "The photo was not read",
        refusalCard(error),
        resend && button({ class: "large", onclick: () => again(error) }, icon("undo"), resend),
        !OUT_OF_DATE.includes(error.code) && this.buttons(query),
      );
    } finally {
      if (this.ticket === ticket) this.expect(null);
      if (panel.open) panel.close();
    }
  }
}

function wordsFor(answer) {
  if (!answer) return "Looking for the referee. Check the Wi-Fi.";
  if (answer.ahead) return `Waiting behind ${counted(answer.ahead, "photo")}`;
  return answer.ahead === 0 ? "Your photo is next" : "Reading the photo";
}

function waitingPanel(preview) {
  const [words, bar] = [h("p", { role: "status" }), h("progress", { "aria-label": "Progress" })];
  const picture = preview && h("img", { src: preview, alt: "", onerror: ({ target }) => target.remove() });
  const panel = openPanel("Your photo", h("div", { class: "scanning" }, picture), words, bar);
  /** Without `share`, nobody knows how far it has come. */
  const say = (text, share) => {
    if (words.textContent !== text) fill(words, text);
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  };
  return { panel, say };
}
