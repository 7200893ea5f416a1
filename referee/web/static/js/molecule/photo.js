// The photo with the reading drawn over it, and close-ups of it. Places are pixels of the photo.

import { ARROWS, clamp, fill, h, iconButton, svg } from "../dom.js";
import { badge, lettering } from "../marks.js";
import { Zoom } from "./zoom.js";

// How far a close-up reaches beyond what it is about, in the radii of a coin.
const MARGIN = 1.1;
const WIDE_MARGIN = 2.3;
const CLOSE_ZOOM = 2.5;

const picture = ({ url, size: [width, height] }) =>
  svg("image", { href: url, width, height, preserveAspectRatio: "none" });

const playerOf = (sheet, name) => sheet.players.find((one) => one.player === name);

/** Units of one radius, from the centre of the circle. */
const at = ({ x, y, radius }) => `translate(${x} ${y}) scale(${radius})`;

export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export const nearest = (point, atoms) =>
  atoms.reduce((best, atom) => (best && apart(best, point) <= apart(atom, point) ? best : atom), null);

function coinRadius({ verdict, size }) {
  const radii = verdict.atoms.map((atom) => atom.radius).sort((one, other) => one - other);
  return radii[radii.length >> 1] ?? size[0] / 25;
}

const around = ({ x, y }, reach) => [x - reach, y - reach, 2 * reach, 2 * reach].join(" ");

const ring = (kind, circle) => svg("g", { class: kind, transform: at(circle) }, svg("circle", { r: 0.97 }));

/** What has been read or added, so that nothing is added twice. */
const badges = (sheet) =>
  sheet.verdict.atoms.map((atom) =>
    svg(
      "g",
      { transform: at(atom) },
      svg("g", { class: "ring" }, svg("circle", { r: 0.97, color: playerOf(sheet, atom.player).colour })),
      badge(playerOf(sheet, atom.player), atom.value, { transform: "translate(.5 -.5) scale(.4)" }),
    ),
  );

/** `room` is a place where a coin fits. */
export function closeUp(sheet, circle, { withAtoms = false, room = null } = {}) {
  const viewBox = around(circle, circle.radius + coinRadius(sheet) * (room ? WIDE_MARGIN : MARGIN));
  const corners = "M-1.15-.7V-1.15H-.7M.7-1.15H1.15V-.7M1.15 .7V1.15H.7M-.7 1.15H-1.15V.7";
  return svg(
    "svg",
    { class: "close-up", viewBox, role: "img", "aria-label": "Close-up" },
    picture(sheet),
    withAtoms && badges(sheet),
    svg("path", { class: "corners", d: corners, transform: at(circle) }),
    room && ring("room", room),
  );
}

/** A wide close-up with a coin on it, which a tap or an arrow key moves. */
export class Loupe {
  constructor(sheet, centre, onMove) {
    this.radius = coinRadius(sheet);
    this.centre = centre;
    // Under something long, such as a pen, the first tap only says where to look.
    this.isWide = centre.radius > this.radius * (1 + WIDE_MARGIN);
    this.marks = svg("g");
    this.hint = h("p");
    const move = ({ x, y }) => {
      const point = { x: clamp(x, 0, sheet.size[0]), y: clamp(y, 0, sheet.size[1]) };
      if (this.isWide) [this.centre, this.isWide] = [point, false];
      onMove(point);
    };
    const onclick = ({ clientX, clientY }) =>
      move(new DOMPoint(clientX, clientY).matrixTransform(this.canvas.getScreenCTM().inverse()));
    const onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      const [[east, south], { x, y }] = [ARROWS[event.key], this.coin ?? centre];
      event.preventDefault();
      move({ x: x + (east * this.radius) / 5, y: y + (south * this.radius) / 5 });
    };
    const label = "The coin's place. Arrow keys move it.";
    this.canvas = svg(
      "svg",
      { role: "application", "aria-label": label, tabindex: 0, onclick, onkeydown },
      picture(sheet),
      badges(sheet),
      this.marks,
    );
    this.element = h("div", { class: "loupe" }, this.canvas, this.hint);
  }

  /** The picture stays still under the finger, unless a ring would be out of sight. */
  draw(coin, room = null) {
    const farthest = [coin, room].filter(Boolean).map((one) => Math.abs(one.y - this.centre.y) + this.radius);
    const reach = Math.max(this.centre.radius ?? 0, this.radius * (1 + WIDE_MARGIN), ...farthest);
    this.coin = coin;
    fill(
      this.hint,
      coin
        ? "Tap to move the coin"
        : this.isWide
          ? "Tap where the atom is"
          : "Anywhere beside it, or tap a place",
    );
    this.canvas.setAttribute("viewBox", around(this.centre, reach));
    fill(
      this.marks,
      room && ring("room", room),
      coin && ring("coin", { x: coin.x, y: coin.y, radius: this.radius }),
    );
  }
}

const describe = (atom) =>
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
      const atom = nearest(point, this.atoms);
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
    const spots = sheet.questions.filter((question) => question.circle && !question.atoms.length);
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
      spots.map(({ circle }) => spot(circle, coinRadius(sheet))),
      this.atoms.map((atom) => this.atom(sheet, atom, atom === stop)),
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

  key(event, atom) {
    if (event.key === "Enter" || event.key === " ") this.onAtom(atom);
    else if (ARROWS[event.key]) {
      const [east, south] = ARROWS[event.key];
      const ahead = (other) =>
        (other.x - atom.x) * east + (other.y - atom.y) * south > apart(other, atom) / 2;
      const next = nearest(atom, this.atoms.filter(ahead)) ?? atom;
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

const sign = (text, transform) =>
  svg("g", { class: "flag", transform }, svg("circle", { r: 1 }), lettering(text, 1.4, { y: 0.48 }));

const flag = (text) => [svg("circle", { class: "halo", r: 1.1 }), sign(text, "translate(-.8 -.8) scale(.5)")];

/** Its line and its sign are those of an atom, however large it is, and it lies under the atoms' marks. */
const spot = ({ x, y, radius }, coin) =>
  svg(
    "g",
    { class: "doubt spot", transform: at({ x, y, radius: coin }) },
    svg("circle", { class: "halo", r: radius / coin }),
    sign("?", "scale(.5)"),
  );

/** The labels stay inside the ring, and rings are nearly a coin apart, so no label covers another. */
function offer(sheet, circle) {
  const { moves, open } = circle;
  const columns = Math.ceil(Math.sqrt(moves.length));
  const [rows, size] = [Math.ceil(moves.length / columns), columns > 1 ? 0.68 / columns : 0.62];
  const label = ({ player, kind, value, tight }, place) => {
    const [x, y] = [(place % columns) - (columns - 1) / 2, Math.floor(place / columns) - (rows - 1) / 2];
    const transform = `translate(${x * size * 2.2} ${y * size * 2.2}) scale(${size})`;
    const text = kind === "block" ? "B" : value;
    return svg(
      "g",
      { class: "label", transform },
      badge(playerOf(sheet, player), tight ? "" : text),
      tight && lettering(`(${text})`, 1.05, { y: 0.32, fill: "#fff" }),
    );
  };
  return svg(
    "g",
    {
      class: ["offer", !open && "instead"],
      transform: at(circle),
      color: playerOf(sheet, moves[0].player).colour,
    },
    svg("circle", { r: 0.95 }),
    moves.map(label),
  );
}
