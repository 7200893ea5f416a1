// A player's mark: a shape for each seat, so that colour never tells players apart alone.

import { svg } from "./dom.js";

const SHAPES = [
  "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0-1 0Z",
  "M-.88-.88H.88V.88H-.88Z",
  "M0-1.25 1.25 0 0 1.25-1.25 0Z",
  "M-.9-.9H.9V.45L0 1.2-.9 .45Z",
  "M-.55-.95H.55L1.15 0 .55 .95H-.55L-1.15 0Z",
  "M-.55-.9H.55L1.15 .9H-1.15Z",
];

const LETTER_UNITS = 100;

/** Text `size` units high. It is drawn large and scaled down, since WebKit garbles a font under one pixel. */
export function lettering(text, size, more = {}) {
  const { x = 0, y = 0, ...attributes } = more;
  const transform = `translate(${x} ${y}) scale(${size / LETTER_UNITS})`;
  return svg("text", { "font-size": LETTER_UNITS, transform, ...attributes }, text);
}

/** About one unit in radius, round the origin. */
export const badge = ({ seat, colour }, text, attributes = {}) =>
  svg(
    "g",
    { class: "badge", ...attributes },
    svg("path", { d: SHAPES[seat % SHAPES.length], fill: colour }),
    lettering(text, 1.35, { y: 0.48 }),
  );

export const mark = (player, text = "") =>
  svg("svg", { class: "mark", viewBox: "-1.4 -1.4 2.8 2.8", "aria-hidden": true }, badge(player, text));
