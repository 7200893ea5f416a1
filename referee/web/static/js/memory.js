// What the phone keeps, so that a reload loses nothing. A browser may refuse to keep anything.

const UNDO_STEPS = 100;

// A later release that keeps other values must change the number.
const keyFor = (name) => `referee 1 ${name}`;

export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(keyFor(name))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(keyFor(name), JSON.stringify(value));
  } catch {
    // The page still works until it is reloaded.
  }
}

/** A kept value with its earlier states. `first` is the value if none is kept. */
export class History {
  constructor(name, first) {
    this.name = name;
    this.states = recall(name, [first]);
  }

  get now() {
    return this.states.at(-1);
  }

  /** What `undo` would go back to. */
  get earlier() {
    return this.states.at(-2);
  }

  get canUndo() {
    return this.states.length > 1;
  }

  change(fields) {
    this.states = [...this.states.slice(-UNDO_STEPS), { ...this.now, ...fields }];
    keep(this.name, this.states);
  }

  /** A change that is no step of its own. */
  amend(fields) {
    this.states = [...this.states.slice(0, -1), { ...this.now, ...fields }];
    keep(this.name, this.states);
  }

  undo() {
    if (this.canUndo) this.states.pop();
    keep(this.name, this.states);
  }
}
