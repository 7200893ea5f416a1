// Pan and zoom for a picture in an <svg>: drag, pinch, Ctrl with the wheel, or buttons.

import { clamp } from "../dom.js";

const MOST_ZOOM = 10;
const NUMBERED_ZOOM = 1.9;
const TAP_PIXELS = 8;

export class Zoom {
  /** `onTap` gets a point of the picture. */
  constructor(element, [width, height], onTap) {
    this.element = element;
    this.width = width;
    this.height = height;
    this.pointers = new Map();
    this.fit();
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    for (const end of ["pointerup", "pointercancel"])
      element.addEventListener(end, (event) => this.pointers.delete(event.pointerId));
    element.addEventListener("click", (event) => this.travelled < TAP_PIXELS && onTap(this.pointAt(event)));
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    // With two fingers down, the page must not start to scroll.
    element.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), {
      passive: false,
    });
  }

  fit() {
    this.show(this.width / 2, this.height / 2, 1);
  }

  show(x, y, zoom) {
    this.zoom = clamp(zoom, 1, MOST_ZOOM);
    const [width, height] = [this.width / this.zoom, this.height / this.zoom];
    this.x = clamp(x, width / 2, this.width - width / 2);
    this.y = clamp(y, height / 2, this.height - height / 2);
    this.element.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].join(" "));
    this.element.classList.toggle("zoomed", this.zoom > 1);
    this.element.classList.toggle("numbered", this.zoom >= NUMBERED_ZOOM);
  }

  /** The point `about` stays where it is on the screen. */
  by(factor, about = { x: this.x, y: this.y }) {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const kept = this.zoom / zoom;
    this.show(about.x + (this.x - about.x) * kept, about.y + (this.y - about.y) * kept, zoom);
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
  }

  press(event) {
    if (event.isPrimary) this.pointers.clear();
    this.travelled = this.pointers.size ? Infinity : 0;
    this.pointers.set(event.pointerId, event);
    this.element.setPointerCapture(event.pointerId);
  }

  move(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    this.travelled += apart(event, before);
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    const held = this.pointAt(before);
    if (other && apart(before, other))
      this.by(apart(event, other) / apart(before, other), this.pointAt(other));
    const now = this.pointAt(event);
    this.show(this.x + held.x - now.x, this.y + held.y - now.y, this.zoom);
  }

  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.by(Math.exp(-clamp(event.deltaY, -40, 40) / 100), this.pointAt(event));
  }
}
