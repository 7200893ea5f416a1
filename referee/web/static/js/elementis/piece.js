// A piece, drawn as in the printed kit: a shape and a colour for its owner, and a sign for its element.

import { svg } from "../dom.js";

export const ELEMENTS = { F: "fire", A: "air", E: "earth", W: "water" };

// The outline, its fill, its rim and the ink on it.
const OWNERS = {
  1: ["M1.2 9.5a8.3 8.3 0 1 0 16.6 0a8.3 8.3 0 1 0-16.6 0z", "#fff", "#b81414", "#b81414"],
  2: ["M1.6 1.6h15.8v15.8h-15.8z", "#24468f", "#24468f", "#fff"],
  3: ["M9.5 .9l7.6 4.3v8.6l-7.6 4.3-7.6-4.3v-8.6z", "#ffe27a", "#000", "#000"],
  4: ["M1.8 1.6h15.4v8.4q0 6-7.7 8q-7.7-2-7.7-8z", "#6db877", "#6db877", "#000"],
};
const SIGNS = {
  F: "M0-4.4C2.4-2.6 1-1 2-.2L3-1.8C4.6 1 3.2 3.8 1.2 4C2 2.6 .8 1.6 0 .4C-.8 1.6-2 2.6-1.2 4C-3.4 3.8-4.4 1-2.9-1.2L-2-.2C-2.2-2 .2-2.6 0-4.4z",
  A: "M-4-1.4h4a1.3 1.3 0 1 0-1.2-1.8M-4 .4h7a1.3 1.3 0 1 0-.9-2.2M-4 2.1h4.6a1 1 0 1 1-.8 1.6",
  E: "M-4.8 3.4L-1.2-3.6L1.2 .8L2.4-1L4.8 3.4z",
  W: "M0-4C1.2-2 3-.6 3 1a3 2.9 0 0 1-6 0C-3-.6-1.2-2 0-4z",
};

function drawn(owner, face) {
  const [d, fill, stroke, ink] = OWNERS[owner];
  return svg(
    "svg",
    { class: "piece", viewBox: "0 0 190 190", "aria-hidden": true },
    svg("path", { d, fill, stroke, "stroke-width": 0.7, transform: "scale(10)" }),
    face(ink),
  );
}

/** `name` is as in a record: F1 is player 1's fire. */
export const piece = (name) =>
  drawn(name[1], (ink) => [
    svg("path", {
      d: SIGNS[name[0]],
      transform: "translate(95 74) scale(11)",
      ...("AW".includes(name[0]) ? { class: "stroked", stroke: ink } : { fill: ink }),
    }),
    svg("text", { x: 95, y: 160, "font-size": 42, fill: ink }, name),
  ]);

/** Seats count from 0. */
export const seatMark = (seat) =>
  drawn(seat + 1, (ink) => svg("text", { x: 95, y: 132, "font-size": 105, fill: ink }, seat + 1));
