// The picture and words before there is a photo.

import { h, svg } from "../dom.js";
import { badge } from "../marks.js";

export function welcome(title, words) {
  const [red, blue] = [
    { seat: 0, colour: "#c62828" },
    { seat: 1, colour: "#1a56c4" },
  ];
  const atoms = [
    [red, 5, 62, 66],
    [red, 3, 88, 50],
    [red, 2, 49, 94],
    [red, 1, 99, 78],
    [blue, 5, 140, 82],
    [blue, 4, 151, 54],
    [blue, 1, 123, 107],
  ];
  const atom = ([player, value, x, y]) =>
    svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg("circle", { r: 14.5, color: player.colour }),
      svg("text", { y: 6, fill: player.colour }, value),
      badge(player, value, { transform: "translate(10 -10) scale(5.5)" }),
    );
  const drawing = svg(
    "svg",
    { class: "drawing", viewBox: "0 0 200 150", "aria-hidden": true },
    svg(
      "g",
      { transform: "rotate(-4 100 75)" },
      svg("rect", { x: 22, y: 22, width: 156, height: 108, rx: 4 }),
      atoms.map(atom),
    ),
    svg("path", {
      class: "corners",
      d: "M6 26V12a6 6 0 0 1 6-6h14M174 6h14a6 6 0 0 1 6 6v14M194 124v14a6 6 0 0 1-6 6h-14M26 144H12a6 6 0 0 1-6-6v-14",
    }),
  );
  return [drawing, h("h2", {}, title), h("p", { class: "quiet" }, words)];
}
