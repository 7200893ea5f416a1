// A position to ask about, which belongs to no game and is saved nowhere but in this browser.

import { button, choice, fill, h, icon, iconButton, labelled } from "../dom.js";
import { startPanel } from "../forms.js";
import { History } from "../memory.js";
import { complain, openPanel } from "../panel.js";
import { ask } from "../server.js";
import { sit } from "../tab.js";
import { cellName } from "./board.js";
import { MODES, boardChoice } from "./options.js";
import { ELEMENTS, seatMark } from "./piece.js";
import { Stage, elementChoices, hintCard, hinted, palette, wordsCard } from "./stage.js";

const SEATS = [1, 2, 3, 4];

const question = (path, { rows, players, turn, mode, moves }) =>
  ask(`elementis/${path}`, { rows, players, turn, mode, moves });

export async function questionScreen(about, boards, machines) {
  const rows = boards.find((one) => one.is_default).rows;
  const history = new History("elementis", {
    rows,
    players: 2,
    turn: null,
    mode: "normal",
    moves: [],
    playing: false,
  });
  const stage = new Stage(tap);
  const hand = { element: "F", seat: 1, brush: "F" };
  // `answer` is always the referee's about `history.now`, since a step is taken only once it has answered.
  let answer = await question("step", history.now);
  let steps = Promise.resolve(true);

  /** Steps are taken in the order of the taps. One that fails takes those behind it along. */
  function step(next, take = (state) => history.change(state)) {
    const taken = steps.then(async (goesOn) => {
      const state = goesOn && next();
      if (!state) return goesOn;
      const [given, moves] = [await question("step", state), history.now.moves.length];
      take(state);
      answer = given;
      draw(null, state.moves.length > moves);
      return true;
    });
    return (steps = taken.catch((error) => (complain(error), (steps = Promise.resolve(true)), false)));
  }

  /** The board as it stands, as a position to start from. */
  const position = () =>
    history.now.moves.length
      ? { ...history.now, rows: answer.rows, turn: answer.seat, moves: [] }
      : history.now;

  const setUp = (fields) => step(() => ({ ...position(), playing: false, ...fields }));

  function tap(column, row) {
    const { element, seat, brush } = hand;
    step(() => {
      const { playing, moves } = history.now;
      if (playing)
        return { ...history.now, moves: [...moves, `${cellName(column, row)} ${ELEMENTS[element]}`] };
      const [rows, cell] = [structuredClone(position().rows), ELEMENTS[brush] ? brush + seat : brush];
      rows[row][column] = rows[row][column] === cell ? "." : cell;
      return { ...position(), rows };
    });
  }

  function seatPlayers(players) {
    const owner = Math.max(...answer.rows.flat().map((cell) => Number(cell[1] ?? 0)));
    if (owner > players)
      return complain(new Error(`player ${owner} has pieces on the board; take them off first`));
    return players !== history.now.players && setUp({ players, turn: Math.min(answer.seat ?? 1, players) });
  }

  function optionsPanel() {
    const seats = h("div");
    const counts = SEATS.slice(1).map((count) => [count, count]);
    const drawSeats = () =>
      fill(
        seats,
        choice(
          "Players",
          counts,
          history.now.players,
          async (count) => (await seatPlayers(count), drawSeats()),
        ),
      );
    const start = async ({ rows }) => (await setUp({ rows, turn: null })) && panel.close();
    const panel = openPanel(
      "Board and players",
      labelled("Players", seats),
      labelled("Start from an empty board", boardChoice(boards, start)),
      button({ onclick: () => (panel.close(), keepAsGame()) }, icon("save"), "Keep this board as a game"),
    );
    drawSeats();
  }

  function keepAsGame() {
    const { rows, players, turn, mode, moves } = history.now;
    const content = () => ({ rows, turn, mode, moves });
    const setup = { path: "elementis/step/tables", content, mark: seatMark, extras: machines };
    startPanel("elementis", about, setup, sit, Array(players).fill(""));
  }

  async function askForHint() {
    const asked = history.now;
    const hint = await question("step/hint", asked);
    if (history.now !== asked || !hint.hints.length) return;
    hand.element = hinted(hint)[1];
    draw(hint);
  }

  function card(move) {
    const { to_move, ending } = answer;
    if (!history.now.playing)
      return wordsCard(
        "Set up the position",
        "Choose a player and an element, and tap the cells. Then press Play.",
      );
    if (move) return wordsCard(move.headline, move.other_mode, to_move ? `${to_move} is to move.` : ending);
    return to_move
      ? wordsCard(`${to_move} is to move.`, "Choose an element, and tap an empty cell.")
      : wordsCard(ending);
  }

  function draw(hint = null, playWaves = false) {
    const { playing, players } = history.now;
    const move = playing ? answer.move : null;
    const passTurn = () => step(() => ({ ...position(), turn: (answer.seat % players) + 1 }));
    const beside =
      playing && !move && answer.seat && button({ class: "turn", onclick: passTurn }, "Next player");
    const words = hint ? hintCard(hint) : card(move);
    stage.show(
      { standing: answer, rows: answer.rows, move, card: words, hinted: hint && hinted(hint)[0], beside },
      playWaves,
    );
    drawPad();
  }

  function drawPad() {
    const { playing, players, mode } = history.now;
    const pick = (name) => (value) => ((hand[name] = value), drawPad());
    const phase = () =>
      step(
        () => ({ ...history.now, playing: !playing }),
        (state) => history.amend(state),
      );
    const undo = () =>
      step(
        () => history.earlier,
        () => history.undo(),
      );
    const brushes = () => [
      ...elementChoices(hand.seat),
      [".", icon("erase"), "empty"],
      ["#", icon("gap"), "gap"],
    ];
    const owner = (seat) => [seat, h("span", { class: "unseen" }, `Player ${seat}`), seatMark(seat - 1)];
    hand.seat = Math.min(hand.seat, players);
    fill(
      stage.pad,
      playing
        ? h(
            "div",
            { class: "tools" },
            palette(answer.seat ?? 1, hand.element, pick("element")),
            iconButton("bulb", "Hint", () => askForHint().catch(complain), { disabled: !answer.seat }),
          )
        : choice("Piece", brushes(), hand.brush, pick("brush"), "palette"),
      h(
        "div",
        { class: "tools" },
        playing
          ? choice("Mode", MODES, mode, (mode) =>
              step(() => mode !== history.now.mode && { ...history.now, mode }),
            )
          : choice("Owner", SEATS.slice(0, players).map(owner), hand.seat, pick("seat")),
        iconButton("undo", "Undo", undo, { disabled: !history.canUndo }),
        button(
          { class: ["phase", !playing && "primary"], "data-key": "phase", onclick: phase },
          playing ? "Set up" : "Play",
        ),
      ),
    );
  }

  draw();
  return {
    page: stage.element,
    tool: button({ class: "pill", onclick: optionsPanel }, icon("sliders"), "Board"),
  };
}
