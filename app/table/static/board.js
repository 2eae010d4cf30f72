// The server's picture, with moves laid over it. It zooms and pans, and its pieces click and drag.

import { button, h, pointIn, refill, shapesFrom, svgFrom } from "./dom.js";

const DRAG = 10; // pixels before a press is a drag
const [STEP, CLOSEST] = [1.6, 6];

export class BoardView {
  constructor({ onpick = () => {}, onhover = () => {}, ondrop } = {}) {
    Object.assign(this, { onpick, ondrop, zoom: 1, fingers: new Map() });
    this.frame = h("div.picture-frame", {
      onpointerover: (event) => !this.held?.moved && onhover(event.target.closest(".piece")?.dataset.key),
      onpointerleave: () => onhover(),
      onpointerdown: (event) => this.press(event),
      onpointermove: (event) => this.move(event),
      onpointerup: (event) => this.release(event),
      onpointercancel: (event) => this.release(event),
      onwheel: (event) => {
        event.preventDefault();
        this.magnify(STEP ** (-Math.max(-100, Math.min(100, event.deltaY)) / 200), pointIn(this.svg, event));
      },
    });
    this.node = h("div.board", this.frame, h("div.zoom",
      button(".step", "−", () => this.magnify(1 / STEP), { "aria-label": "Zoom out" }),
      button(".step", "+", () => this.closer(), { "aria-label": "Zoom in" })));
    [this.advice, this.pointer] = [shapesFrom(""), shapesFrom("")];
    for (const each of [this.advice, this.pointer]) each.classList.add("overlay");
  }

  show({ board, heading }, live) {
    if (board !== this.drawn) {
      const next = svgFrom((this.drawn = board), "The board");
      this.size = ["width", "height"].map((key) => Number(next.getAttribute(key)));
      this.svg ??= this.frame.appendChild(next.cloneNode());
      this.svg.setAttribute("aria-label", `The board. ${heading} The cards say the same in words.`);
      refill(this.svg, [...next.children]).append(this.advice, this.pointer);
      // A close view follows the play, once that has left it.
      const acting = this.acting();
      const isOut = acting?.some((along, n) => Math.abs(along - this.centre?.[n]) > (0.42 * this.size[n]) / this.zoom);
      this.look(isOut ? acting : (this.centre ?? [0, 0]));
    }
    for (const piece of this.svg.querySelectorAll(".piece")) piece.classList.toggle("live", live.has(piece.dataset.key));
    this.point();
  }

  /** The first is drawn on top. */
  advise(overlays) {
    this.advice.replaceChildren(...overlays.toReversed().map(shapesFrom));
  }

  point(...overlays) {
    this.pointer.replaceChildren(...overlays.map(shapesFrom));
    this.advice.classList.toggle("faint", overlays.length > 0);
  }

  acting() {
    const halo = this.svg.querySelector(".acts");
    return halo && ["cx", "cy"].map((key) => Number(halo.getAttribute(key)));
  }

  look(centre) {
    const spans = this.size.map((each) => each / this.zoom);
    this.centre = centre.map((along, n) => Math.max(spans[n] / 2, Math.min(this.size[n] - spans[n] / 2, along)));
    this.svg.setAttribute("viewBox", [...this.centre.map((along, n) => along - spans[n] / 2), ...spans].join(" "));
  }

  magnify(by, about = this.centre) {
    const before = this.zoom;
    this.zoom = Math.max(1, Math.min(CLOSEST, before * by));
    this.look(this.centre.map((along, n) => about[n] + ((along - about[n]) * before) / this.zoom));
  }

  closer() {
    const isWhole = this.zoom === 1;
    this.magnify(STEP);
    if (isWhole) this.look(this.acting() ?? this.centre);
  }

  press(event) {
    if (event.isPrimary) this.fingers.clear();
    this.fingers.set(event.pointerId, event);
    this.held?.piece?.removeAttribute("transform");
    const isFirst = this.fingers.size === 1 && !event.button;
    this.held = isFirst ? { piece: event.target.closest(".piece"), event, from: pointIn(this.svg, event) } : null;
  }

  move(event) {
    const { held, fingers } = this;
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (fingers.size === 2 && fingers.has(event.pointerId)) {
      const other = [...fingers.values()].find((each) => each.pointerId !== event.pointerId);
      this.magnify(apart(event, other) / (apart(fingers.get(event.pointerId), other) || 1), pointIn(this.svg, other));
      fingers.set(event.pointerId, event);
    }
    if (!held || !event.buttons || !(held.moved ||= apart(event, held.event) > DRAG)) return;
    this.frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    const shift = pointIn(this.svg, event).map((along, n) => along - held.from[n]);
    if (this.drags(held.piece)) held.piece.setAttribute("transform", `translate(${shift})`);
    else this.look(this.centre.map((along, n) => along - shift[n]));
  }

  drags(piece) {
    return this.ondrop && piece?.matches(".movable");
  }

  release(event) {
    const { held } = this;
    this.held = null;
    this.fingers.delete(event.pointerId);
    held?.piece?.removeAttribute("transform");
    if (!held || event.type !== "pointerup") return;
    if (!held.moved) this.onpick(held.piece?.dataset.key);
    else if (this.drags(held.piece)) this.ondrop(held.piece.dataset.key, pointIn(this.svg, event));
  }
}
