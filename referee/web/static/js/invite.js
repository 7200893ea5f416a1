// The panel with the link for another phone.

import { choice, fill, h } from "./dom.js";
import { openPanel } from "./panel.js";
import { ask } from "./server.js";

export async function invitePanel() {
  const { links, has_moved, command, as_a_phone } = await ask("invitation");
  const panel = openPanel("Invite a phone");
  const networks = links.map((link, place) => [place, new URL(link).hostname]);
  const moved =
    "The laptop has joined another network. Stop the referee and start it again; no game is lost.";
  const draw = (number) =>
    fill(
      panel.body,
      has_moved && h("p", { class: "message complaint" }, moved),
      h("img", { class: "code", src: `qr/${number}.svg`, alt: "QR code of the link" }),
      h("p", {}, "Join the same Wi-Fi, and point the phone's camera at this."),
      h("p", { class: "link" }, links[number]),
      links.length > 1 && choice("Network", networks, number, draw, "chips"),
    );
  if (links.length) return draw(0);
  fill(
    panel.body,
    h("p", {}, "Only this machine can reach the referee."),
    command && [
      h("p", {}, "To let phones in, stop it and start it again with:"),
      h("p", { class: "link" }, command),
      h("p", { class: "quiet" }, "To see what a player's phone sees, open this in a private window:"),
      h("p", { class: "link" }, as_a_phone),
    ],
  );
}
