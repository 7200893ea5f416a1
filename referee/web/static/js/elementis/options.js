// Choosing a board and a mode.

import { choice, fill, form, h, labelled, textField } from "../dom.js";
import { complain } from "../panel.js";
import { ask } from "../server.js";
import { seatMark } from "./piece.js";

export const MODES = [
  ["normal", "Normal"],
  ["aggressive", "Aggressive"],
];

const sizeField = (more) =>
  textField("Columns by rows", { placeholder: "Or a size, as 7x5", maxlength: 9, ...more });

function thumbnails(boards, chosen, choose) {
  const option = (board) => {
    const cells = board.rows.flat().map((cell) => h("i", { class: cell === "#" && "gap" }));
    return [board.name, h("span", { class: "thumb", "--columns": board.rows[0].length }, cells), board.name];
  };
  return choice("Board", boards.map(option), chosen, choose, "boards");
}

/** `choose` gets a built-in board, or one of the size that is typed. */
export function boardChoice(boards, choose) {
  const size = sizeField({ required: true });
  const named = (board) => ask("elementis/board", { board }).then(choose, complain);
  return [
    thumbnails(boards, null, named),
    form({ class: "entry" }, () => named(size.value), size, h("button", {}, "Start")),
  ];
}

/** This game's part of the panel that starts one. `last` are the settings of the game before. */
export function gameSetup(boards, machines, last) {
  const builtIn = boards.find(({ name }) => name === last.board);
  const [mode] = MODES.find(([name]) => name === last.mode) ?? MODES[0];
  const chosen = { board: (builtIn ?? boards.find((board) => board.is_default)).name, mode };
  const [pictures, modes] = [h("div"), h("div")];
  const size = sizeField({ value: !builtIn && last.board, oninput: () => draw() });
  const draw = (change = {}) => {
    Object.assign(chosen, change);
    if (change.board) size.value = "";
    fill(
      pictures,
      thumbnails(boards, size.value.trim() || chosen.board, (board) => draw({ board })),
    );
    fill(
      modes,
      choice("Mode", MODES, chosen.mode, (mode) => draw({ mode })),
    );
  };
  draw();
  return {
    element: [labelled("Board", pictures, size), labelled("Mode", modes)],
    content: () => ({ ...chosen, board: size.value.trim() || chosen.board }),
    mark: seatMark,
    extras: machines,
  };
}
