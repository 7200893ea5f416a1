// The photo with the reading drawn over it, and close-ups of it. Places are pixels of the photo.

import { ARROWS, fill, h, iconButton, svg } from "../dom.js";
import { badge, lettering } from "../marks.js";
import { Zoom } from "./zoom.js";

const CLOSE_UP_RADII = 2.1;
const CLOSE_ZOOM = 2.5;

const picture = ({ url, size: [width, height] }) =>
  svg("image", { href: url, width, height, preserveAspectRatio: "none" });

export const playerOf = (sheet, name) => sheet.players.find((one) => one.player === name);

/** Units of one radius, from the centre of the circle. */
const at = ({ x, y, radius }) => `translate(${x} ${y}) scale(${radius})`;

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export function closeUp(sheet, circle) {
  const reach = circle.radius * CLOSE_UP_RADII;
  const viewBox = [circle.x - reach, circle.y - reach, 2 * reach, 2 * reach].join(" ");
  const corners = "M-1.3-.8V-1.3H-.8M.8-1.3H1.3V-.8M1.3 .8V1.3H.8M-.8 1.3H-1.3V.8";
  return svg(
    "svg",
    { class: "close-up", viewBox, role: "img", "aria-label": "Close-up" },
    picture(sheet),
    svg("path", { d: corners, transform: at(circle) }),
  );
}

export const describe = (atom) =>
  `Atom ${atom.id}: ${atom.player} ${atom.value}` +
  (atom.foul ? ", a foul" : atom.doubt ? ", in doubt" : atom.blocker ? ", a blocker" : "");

export class Photo {
  constructor(sheet, { onAtom, onPage }) {
    this.marks = svg("g");
    const canvas = svg(
      "svg",
      { role: "group", "aria-label": "The photo. Arrow keys go from atom to atom." },
      picture(sheet),
      this.marks,
    );
    this.zoom = new Zoom(canvas, sheet.size, (point) => {
      const atom = this.nearest(point, this.atoms);
      if (atom && apart(atom, point) <= atom.radius * 1.1) onAtom(atom);
      else if (point.x > 0 && point.y > 0 && point.x < sheet.size[0] && point.y < sheet.size[1])
        onPage(point);
    });
    this.onAtom = onAtom;
    const buttons = [
      iconButton("plus", "Zoom in", () => this.zoom.by(2)),
      iconButton("minus", "Zoom out", () => this.zoom.by(1 / 2)),
      iconButton("fit", "Whole photo", () => this.zoom.fit()),
    ];
    this.element = h(
      "div",
      { class: "photo", "--shape": sheet.size.join(" / ") },
      canvas,
      h("div", { class: "zoom" }, buttons),
    );
  }

  draw(sheet, offers = []) {
    this.atoms = sheet.verdict.atoms;
    const stop = this.atoms.find((atom) => atom.id === this.stop) ?? this.atoms[0];
    const spots = sheet.questions.filter((question) => question.circle && !question.atom);
    this.marks.classList.toggle("with-offers", offers.length > 0);
    fill(
      this.marks,
      offers.length > 0 && svg("rect", { class: "veil", width: sheet.size[0], height: sheet.size[1] }),
      this.atoms.map((atom) =>
        svg(
          "g",
          { class: ["ring", atom.blocker && "blocker"], transform: at(atom) },
          svg("circle", { r: 0.97, color: playerOf(sheet, atom.player).colour }),
        ),
      ),
      this.atoms.map((atom) => this.atom(sheet, atom, atom === stop)),
      spots.map(({ circle }) => svg("g", { class: "doubt", transform: at(circle) }, flag("?"))),
      [...offers].reverse().map((one) => offer(sheet, one)),
    );
  }

  lookAt({ x, y }) {
    this.zoom.show(x, y, Math.max(this.zoom.zoom, CLOSE_ZOOM));
    this.element.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  atom(sheet, atom, isStop) {
    const attributes = {
      class: ["atom", atom.foul ? "foul" : atom.doubt && "doubt"],
      transform: at(atom),
      role: "button",
    };
    return svg(
      "g",
      {
        ...attributes,
        "aria-label": describe(atom),
        "data-key": `atom ${atom.id}`,
        tabindex: isStop ? 0 : -1,
        onkeydown: (event) => this.key(event, atom),
      },
      svg("circle", { class: "target", r: 1.05 }),
      (atom.foul || atom.doubt) && flag(atom.foul ? "!" : "?"),
      badge(playerOf(sheet, atom.player), atom.value),
      lettering(`#${atom.id}`, 0.36, { class: "number", y: 0.9 }),
    );
  }

  nearest(point, atoms) {
    return atoms.reduce(
      (best, atom) => (best && apart(best, point) <= apart(atom, point) ? best : atom),
      null,
    );
  }

  key(event, atom) {
    if (event.key === "Enter" || event.key === " ") this.onAtom(atom);
    else if (ARROWS[event.key]) {
      const [east, south] = ARROWS[event.key];
      const ahead = (other) =>
        (other.x - atom.x) * east + (other.y - atom.y) * south > apart(other, atom) / 2;
      const next = this.nearest(atom, this.atoms.filter(ahead)) ?? atom;
      const element = this.marks.querySelector(`[data-key="atom ${next.id}"]`);
      event.target.tabIndex = -1;
      element.tabIndex = 0;
      element.focus();
      this.stop = next.id;
      this.zoom.show(next.x, next.y, this.zoom.zoom);
    } else return;
    event.preventDefault();
  }
}

const flag = (sign) => [
  svg("circle", { class: "halo", r: 1.1 }),
  svg(
    "g",
    { class: "flag", transform: "translate(-.8 -.8) scale(.5)" },
    svg("circle", { r: 1 }),
    lettering(sign, 1.4, { y: 0.48 }),
  ),
];

function offer(sheet, circle) {
  const { labels, open } = circle;
  const colourOf = (name) => playerOf(sheet, name).colour;
  const label = ([name, text], row) =>
    svg(
      "g",
      { transform: `translate(0 ${(row - (labels.length - 1) / 2) * 0.9})` },
      badge(playerOf(sheet, name), "", { transform: `translate(${-0.2 * text.length - 0.2} 0) scale(.3)` }),
      lettering(text, 0.85, { class: "label", x: 0.25, y: 0.3, fill: colourOf(name) }),
    );
  return svg(
    "g",
    { class: ["offer", !open && "instead"], transform: at(circle), color: colourOf(labels[0][0]) },
    svg("circle", { r: 0.95 }),
    labels.map(label),
  );
}
