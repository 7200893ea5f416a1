// Building the page. Text only ever becomes a text node, so a name cannot become markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name === "class") node.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (name.startsWith("aria-") ? value != null : isShown(value)) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(isShown));
  return node;
}

const isShown = (value) => value != null && value !== false;

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));

export const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, ...children);

export const iconButton = (name, label, onclick, more = {}) =>
  button(
    { class: "round", "aria-label": label, title: label, "data-key": label, onclick, ...more },
    icon(name),
  );

/** Replaces the children. The keyboard's focus goes on to the new element with the same `data-key`. */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused.getAttribute("data-key");
  parent.replaceChildren(...children.flat(Infinity).filter(isShown));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir)
    (heir.disabled ? heir.parentNode.querySelector(":enabled") : heir)?.focus({ preventScroll: true });
}

/** One of several. `options` are pairs of a value and what to show for it. */
export function choice(label, options, chosen, choose, kind = "segments") {
  const one = ([value, ...shown]) =>
    button(
      { "aria-pressed": value === chosen, "data-key": `${label} ${value}`, onclick: () => choose(value) },
      shown,
    );
  return h("div", { class: kind, role: "group", "aria-label": label }, options.map(one));
}

export const labelled = (label, ...controls) => h("div", { class: "field" }, h("h3", {}, label), controls);

/** A cell such as b1, or a formula, keeps its letters. */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]*[ ,;])/, (first) => first.toUpperCase()) + (/[.?!]$/.test(text) ? "" : ".");

/** For a screen reader. */
export function announce(text) {
  document.getElementById("spoken").textContent = text;
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const counted = (number, noun) => `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;

/** A form that stays on the page. */
export const form = (attributes, submit, ...children) =>
  h("form", { ...attributes, onsubmit: (event) => (event.preventDefault(), submit()) }, children);

/** A field that the phone neither completes nor corrects. */
export const textField = (label, more = {}) =>
  h("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    ...more,
  });
