// The Speed Lab clock. The referee keeps the time, and this counts down between its answers.

import { button, fill, h } from "../dom.js";
import { closePanels, complain } from "../panel.js";
import { watch, withQuery } from "../server.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

export class Clock {
  /** It runs for as long as `screen` is on the page. */
  constructor(table, screen) {
    this.table = table;
    this.screen = screen;
    this.element = button({ class: "clock", hidden: true, onclick: () => this.toggle() });
    // The count of changes makes an answer that one has overtaken stale.
    this.changes = 0;
    this.look = null;
  }

  refresh() {
    const { view, to_move, name } = this.table.state;
    this.element.hidden = !(to_move && view.modes.includes("speed"));
    this.changes++;
    this.running = false;
    if (this.element.hidden) return;
    const path = () => withQuery("scrabble/clock", { table: name, changes: this.changes });
    this.look ??= watch(this.screen, path, (time) => time && this.take(time));
    // The screen may be about to be put on the page.
    setTimeout(this.look);
  }

  take({ left, running }) {
    this.running = running;
    this.deadline = performance.now() + left * 1000;
    this.tick();
  }

  /** In whole seconds. */
  get left() {
    return Math.max(0, Math.ceil((this.deadline - performance.now()) / 1000));
  }

  tick() {
    const seconds = this.left;
    clearTimeout(this.timer);
    this.element.ariaLabel = `${this.running ? "Stop" : "Start"} the clock, ${seconds} seconds left`;
    this.element.classList.toggle("running", this.running);
    this.element.classList.toggle("hurry", this.running && seconds <= HURRY_SECONDS);
    fill(this.element, h("b", {}, seconds), h("small", {}, this.running ? "stop" : "start"));
    if (!this.running || !this.screen.isConnected) return;
    if (seconds) this.timer = setTimeout(() => this.running && this.tick(), TICK_MS);
    else if (this.table.state.may_change) this.expire();
  }

  toggle() {
    this.table.change("The clock", `scrabble/clock/${this.running ? "stop" : "start"}`);
  }

  async expire() {
    const { to_move, version } = this.table.state;
    // Another phone at the table may have been first.
    const quietly = ["file-changed", "busy", "unreachable"];
    await this.table.change("The pass", "scrabble/clock/expire", {}, { quietly });
    if (this.table.state.version === version) return;
    closePanels();
    complain(new Error(`time is up, so ${to_move} has passed`));
  }
}
