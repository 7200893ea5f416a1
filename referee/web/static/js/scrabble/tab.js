// A play on a board. The phone keeps which tiles lie where, and the referee says what they make.

import { announce, button, choice, fill, h, icon, iconButton, sentence } from "../dom.js";
import { openPanel } from "../panel.js";
import { History, keep, recall } from "../memory.js";
import { ask, newestOnly } from "../server.js";
import { faultsOf, lines, refusalCard, seal, verdictCard } from "../verdict.js";
import { Board, SIDE, moved } from "./board.js";
import { chosenModes, inModes, modesButton } from "./modes.js";
import { tile } from "./tile.js";

const WORDS = { valid: "Allowed", invalid: "Not allowed", unreadable: "Not understood" };
// `tiles` holds `{ cell, isNew }` by square.
const EMPTY = { tiles: {}, cursor: (SIDE * SIDE) >> 1, down: false, layingNew: false };

export async function scrabbleTab() {
  const history = new History("scrabble", EMPTY);
  const board = new Board({ onTap: tap, onMove: (cursor) => amend({ cursor }) });
  const [result, tools, keys] = ["result", "tools", "keys"].map((name) => h("div", { class: name }));
  const page = h(
    "div",
    { class: "scrabble", onkeydown: type },
    result,
    board.element,
    h("div", { class: "pad" }, tools, keys),
  );
  let set = await ask("scrabble/set", { modes: chosenModes() });
  let whole = recall("whole board", false);
  let capital = null;

  function change(fields) {
    history.change(fields);
    draw();
    judge();
  }

  function amend(fields) {
    history.amend(fields);
    draw();
  }

  function tap(square) {
    const { tiles, cursor, down } = history.now;
    capital = null;
    if (tiles[square])
      change({
        cursor: square,
        tiles: { ...tiles, [square]: { ...tiles[square], isNew: !tiles[square].isNew } },
      });
    else amend({ cursor: square, down: down !== (square === cursor) });
  }

  const along = (square, steps) => (history.now.down ? moved(square, 0, steps) : moved(square, steps, 0));

  /** The cursor goes on to the next empty square. */
  function lay(cell) {
    const { cursor, layingNew } = history.now;
    const tiles = { ...history.now.tiles, [cursor]: { cell, isNew: layingNew } };
    let next = cursor;
    while (tiles[next] && along(next, 1) !== next) next = along(next, 1);
    change({ tiles, cursor: tiles[next] ? cursor : next, laid: cursor });
  }

  function erase() {
    const {
      tiles: { ...tiles },
      cursor,
      laid,
    } = history.now;
    let square = cursor;
    if (!tiles[square]) {
      // Back over the tiles that the cursor has skipped.
      const behind = Array.from({ length: SIDE }, (_, steps) => along(cursor, -steps - 1));
      const run = behind.slice(0, (behind.findIndex((other) => !tiles[other]) + 1 || SIDE + 1) - 1);
      square = run.includes(laid) ? laid : behind[0];
    }
    delete tiles[square];
    change({ tiles, cursor: square });
  }

  /** `C` then `l` is one tile, Cl. */
  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !/^([a-zA-Z]|Backspace|Delete)$/.test(event.key))
      return;
    const has = (symbol) => set.tiles.some(([other]) => other === symbol);
    const before = capital;
    capital = null;
    event.preventDefault();
    if (event.key.length > 1) erase();
    else if (has(before + event.key)) {
      if (has(before)) history.undo();
      lay(before + event.key);
    } else {
      if (has(event.key.toUpperCase())) lay(event.key.toUpperCase());
      if (event.key < "a") capital = event.key;
    }
  }

  function chooseBlank() {
    const one = ([symbol, name]) => {
      const onclick = () => {
        panel.close();
        lay(`${symbol}*`);
      };
      return button(
        { class: "bare", "aria-label": `${symbol}, ${name}`, title: name, onclick },
        tile(`${symbol}*`, set),
      );
    };
    const panel = openPanel(
      "The blank stands for",
      h("div", { class: "keys elements" }, Object.entries(set.elements).map(one)),
    );
  }

  function undo() {
    capital = null;
    history.undo();
    draw();
    judge();
  }

  function draw() {
    const { layingNew, down, tiles } = history.now;
    const zoom = () => {
      keep("whole board", (whole = !whole));
      draw();
    };
    fill(
      tools,
      choice(
        "Tiles to lay",
        [
          [false, "Old"],
          [true, "New"],
        ],
        layingNew,
        (layingNew) => amend({ layingNew }),
      ),
      iconButton(down ? "down" : "across", "Direction", () => amend({ down: !down }), {
        "aria-label": down ? "Laying down" : "Laying across",
      }),
      iconButton("fit", "Whole board", zoom, { "aria-pressed": whole, class: "round whole" }),
      iconButton("undo", "Undo", undo, { disabled: !history.canUndo }),
      iconButton("bin", "Clear the board", () => change(EMPTY), { disabled: !Object.keys(tiles).length }),
    );
    const key = (label, onclick, content) =>
      button({ class: "bare", "aria-label": label, "data-key": label, onclick }, content);
    fill(
      keys,
      set.tiles.map(([symbol]) =>
        key(`Lay ${symbol}`, () => lay(symbol), tile(symbol, set, layingNew && "new")),
      ),
      key("Lay a blank", chooseBlank, h("span", { class: ["tile", layingNew && "new"] }, "★")),
      key("Erase", erase, h("span", { class: "tile erase" }, icon("erase"))),
    );
    board.element.classList.toggle("fitted", whole);
    board.draw(history.now, set);
    board.reveal();
  }

  const show = newestOnly((verdict, error) => {
    result.ariaBusy = false;
    if (error) return fill(result, refusalCard(error, button({ onclick: judge }, "Try again")));
    if (!verdict) {
      const help =
        "Lay the old tiles that the play touches, then the new ones. Tap a tile to mark it new or old.";
      return fill(
        result,
        h("section", { class: "card" }, h("h2", {}, "May I play this?"), h("p", { class: "quiet" }, help)),
      );
    }
    const reasons = [...faultsOf(verdict), ...verdict.arithmetic];
    const full = (...more) =>
      verdictCard(
        verdict.status,
        inModes(WORDS[verdict.status]),
        verdict.summary,
        lines(reasons),
        lines(verdict.notes, "quiet"),
        more,
      );
    const accept = (then) =>
      verdict.status === "valid" &&
      button({ onclick: () => (then?.(), keepTiles()) }, icon("yes"), "Keep these tiles");
    const explain = () => {
      const panel = openPanel(
        "The play",
        full(),
        accept(() => panel.close()),
      );
    };
    const brief = [
      h("b", {}, sentence(verdict.summary)),
      h("span", {}, verdict.status === "valid" ? reasons.at(-1) : reasons[0]),
      chosenModes().length > 0 && h("small", {}, `Modes: ${chosenModes().join(", ")}`),
    ];
    fill(
      result,
      button(
        { class: ["card verdict brief", verdict.status], "data-key": "why", onclick: explain },
        seal(verdict.status, ""),
        h("span", { class: "words" }, brief),
        h("span", { class: "why" }, "Why", icon("next")),
      ),
      h("div", { class: "full" }, full(accept())),
    );
    announce([verdict.summary, ...reasons].join(" "));
  });

  function keepTiles() {
    change({
      tiles: Object.fromEntries(
        Object.entries(history.now.tiles).map(([square, { cell }]) => [square, { cell, isNew: false }]),
      ),
    });
  }

  function judge() {
    const { tiles } = history.now;
    const cellAt = (square, isNew) => (tiles[square]?.isNew === isNew ? tiles[square].cell : ".");
    const rows = (isNew) =>
      Array.from({ length: SIDE }, (_, row) =>
        Array.from({ length: SIDE }, (_, column) => cellAt(row * SIDE + column, isNew)),
      );
    result.ariaBusy = true;
    show(
      Object.values(tiles).some((one) => one.isNew) &&
        ask("scrabble/try", { lying: rows(false), new: rows(true), modes: chosenModes() }),
    );
  }

  const takeSet = newestOnly((answer) => {
    set = answer ?? set;
    draw();
  });

  function refresh() {
    takeSet(ask("scrabble/set", { modes: chosenModes() }));
    judge();
  }

  const onShow = () => {
    draw();
    board.reveal("center");
    refresh();
  };
  return { page, tool: modesButton(refresh), onShow };
}
