// A coin at a place on the sheet: "May I draw this here?", or else an atom that the referee missed.

import { button, choice, fill, h, icon } from "../dom.js";
import { openPanel } from "../panel.js";
import { newestOnly } from "../server.js";
import { lines, refusalCard, verdictCard } from "../verdict.js";
import { VALUES, digits, more, otherPens, players } from "./choices.js";
import { Loupe, apart, nearest } from "./photo.js";

const WHY = [
  [false, "May I draw it?"],
  [true, "It was missed"],
];
const WORDS = { valid: "Allowed", invalid: "Not allowed", unsure: "Not sure" };
const FITS = {
  roomy: "A coin fits in the dashed ring.",
  tight: "A coin just fits in the dashed ring.",
  squeezed: "A coin fits in the dashed ring, but only by using the tolerance for overlaps and gaps.",
};

/** What follows the summary of an answer from `try`. */
export const reasonsOf = ({ reasons, place }, isShown = true) =>
  lines([...reasons, place && isShown && FITS[place.fit]].filter(Boolean), "quiet");

/** At `point`, or else wherever there is room beside `host`, until the close-up is tapped. */
export function placePanel(sheet, { point = null, host = null, isMissed = false }) {
  const { view, table } = sheet;
  const panel = openPanel("An atom here");
  const owner = (host ?? nearest(point, view.verdict.atoms))?.player;
  const loupe = new Loupe(view, host ?? point, (point) => draw({ point, host: null }));
  const coin = { point: loupe.isWide ? null : point, host, isMissed, value: null, player: null };
  const isPlaced = () => coin.point || coin.host;
  const [why, number, whose, pens, result] = Array.from({ length: 5 }, () => h("div", { class: "stack" }));
  const otherPen = more("Another pen", pens);
  const player = () => coin.player ?? (coin.isMissed ? null : owner);
  const asked = () => ({
    player: player(),
    value: coin.value,
    ...(coin.host ? {} : { x: Math.round(coin.point.x), y: Math.round(coin.point.y) }),
  });

  const showAnswer = newestOnly((answer, error) => {
    if (!answer) return fill(result, error ? refusalCard(error) : prompt());
    const { status, summary, place } = answer;
    const isElsewhere = place && (coin.host || apart(place, coin.point) > place.radius / 10);
    const move = () => draw({ point: place, host: null });
    loupe.draw(coin.point, isElsewhere && place);
    fill(
      result,
      verdictCard(status, WORDS[status], summary, reasonsOf(answer, isElsewhere)),
      isElsewhere && !coin.host && coin.value !== 5 && button({ onclick: move }, "Try it in the dashed ring"),
    );
    result.scrollIntoView({ block: "nearest" });
  }, result);

  async function add() {
    const touching = coin.host ? [coin.host.id] : [];
    if (await sheet.correct({ kind: "add", ...asked(), touching })) panel.close();
  }

  const prompt = () =>
    coin.isMissed
      ? h(
          "div",
          { class: "submit" },
          button(
            { class: "primary", disabled: !(coin.player && coin.value && isPlaced()), onclick: add },
            icon("plus"),
            "Add it",
          ),
        )
      : h("p", { class: "quiet" }, "Choose a number. Asking changes nothing.");

  function draw(change) {
    Object.assign(coin, change);
    const isKnown = view.players.some((one) => one.player === coin.player);
    if (!coin.isMissed && !isKnown) coin.player = null;
    fill(why, sheet.mayChange && choice("Why", WHY, coin.isMissed, (isMissed) => draw({ isMissed })));
    fill(
      number,
      digits("Number", VALUES, coin.value, (value) => draw({ value })),
    );
    fill(
      whose,
      players(view, player(), (player) => draw({ player })),
    );
    fill(
      pens,
      otherPens(sheet, coin.player, (player) => draw({ player })),
    );
    loupe.element.classList.toggle("tall", coin.isMissed);
    otherPen.hidden = !coin.isMissed;
    loupe.draw(coin.point);
    const isAsking = !coin.isMissed && coin.value && player() && isPlaced();
    showAnswer(isAsking && table.ask("molecule/try", { ...asked(), atom: coin.host?.id }));
  }

  fill(panel.body, why, loupe.element, whose, number, otherPen, result);
  draw({});
}
