// A game of Elementis at a table.

import { fill, h, iconButton } from "../dom.js";
import { complain } from "../panel.js";
import { idleControls, standstillCard } from "../table.js";
import { cellName } from "./board.js";
import { ELEMENTS } from "./piece.js";
import { Stage, hintCard, hinted, palette, wordsCard } from "./stage.js";

// Long enough to see the last move before the machine answers it.
const MACHINE_MS = 700;

export function playScreen(table) {
  const stage = new Stage(tap, callMachine);
  // By seat, since each player has an element in hand.
  const hands = {};
  let [hint, machineTimer, thinking] = [null, null, false];

  const isOurTurn = ({ may_change, to_move, view } = table.state) =>
    may_change && to_move && !view.is_machine;
  const inHand = () => hands[table.state.view.seat] ?? "F";

  function tap(column, row) {
    if (!table.state.may_change) complain(new Error("this phone only watches; to play, join with the code"));
    else if (!stage.isResting) draw(table.state, null);
    else if (isOurTurn())
      table.change("The move", "elementis/move", { move: `${cellName(column, row)} ${ELEMENTS[inHand()]}` });
  }

  function callMachine() {
    const { may_change, to_move, view, version } = table.state;
    clearTimeout(machineTimer);
    if (!may_change || !to_move || !view.is_machine || thinking) return;
    machineTimer = setTimeout(async () => {
      if (!stage.element.isConnected || !stage.isResting) return;
      if (document.querySelector("dialog, .away")) return callMachine();
      thinking = true;
      // Another phone at the table may have asked first.
      const quietly = ["file-changed", "busy", "unreachable"];
      const moved = await table.change(
        "The machine's move",
        "elementis/machine",
        {},
        { seen: version, quietly },
      );
      thinking = false;
      if (stage.isResting) machineTimer = setTimeout(callMachine, moved ? 0 : 4 * MACHINE_MS);
    }, MACHINE_MS);
  }

  async function askForHint() {
    hint = await table.ask("elementis/hint");
    hands[table.state.view.seat] = hinted(hint)[1];
    draw(table.state, null);
  }

  function turnCard({ to_move, view }) {
    const turn = view.is_machine ? `${to_move} is thinking…` : `${to_move} is to move.`;
    const help = isOurTurn() && `Choose an element, and tap an empty cell. The mode is ${view.mode}.`;
    return wordsCard(turn, view.move?.headline ?? help);
  }

  function drawPad() {
    const { view, can_undo } = table.state;
    const choose = (element) => ((hands[view.seat] = element), drawPad());
    fill(
      stage.pad,
      idleControls(table) ??
        h(
          "div",
          { class: "tools" },
          palette(view.seat ?? 1, inHand(), choose),
          iconButton("bulb", "Hint", () => askForHint().catch(complain), { disabled: !isOurTurn() }),
          iconButton("undo", "Undo", () => table.undo(), { disabled: !can_undo }),
        ),
    );
  }

  function draw(state, before) {
    const { rows, move } = state.view;
    if (before) hint = null;
    const card = standstillCard(state) ?? (hint ? hintCard(hint) : turnCard(state));
    const isNew = before?.view && move?.number > (before.view.move?.number ?? 0);
    stage.show({ standing: state, rows, move, card, hinted: hint && hinted(hint)[0] }, isNew);
    drawPad();
  }

  return { element: stage.element, draw };
}
