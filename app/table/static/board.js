// The server's picture, with moves laid over it, and pieces to click or drag.

import { fill, h, pointIn, shapesFrom, svgFrom } from "./dom.js";

const DRAG = 10; // pixels before a press is a drag

export class BoardView {
  constructor({ onpick, onhover, ondrop }) {
    this.node = h("div.board");
    this.advice = shapesFrom("");
    this.pointer = shapesFrom("");
    for (const each of [this.advice, this.pointer]) each.classList.add("overlay");
    let held;
    const pieceAt = (event) => event.target.closest?.(".piece");
    this.node.addEventListener("pointerover", (event) => !held?.moved && onhover(pieceAt(event)?.dataset.key));
    this.node.addEventListener("pointerleave", () => onhover());
    this.node.addEventListener("pointerdown", (event) => {
      held = event.button ? null : { piece: pieceAt(event), event };
    });
    this.node.addEventListener("pointermove", (event) => {
      if (!held?.piece?.matches(".movable") || !event.buttons) return;
      held.moved ||= Math.hypot(event.clientX - held.event.clientX, event.clientY - held.event.clientY) > DRAG;
      if (!held.moved) return;
      this.node.setPointerCapture(event.pointerId);
      const [from, to] = [held.event, event].map((each) => pointIn(this.svg, each));
      held.piece.setAttribute("transform", `translate(${to[0] - from[0]} ${to[1] - from[1]})`);
    });
    const release = (event) => {
      const { piece, moved } = held ?? {};
      const isDone = held && event.type === "pointerup";
      held = null;
      piece?.removeAttribute("transform");
      if (isDone && moved) ondrop(piece.dataset.key, pointIn(this.svg, event));
      else if (isDone) onpick(piece?.dataset.key);
    };
    this.node.addEventListener("pointerup", release);
    this.node.addEventListener("pointercancel", release);
  }

  show({ board, heading }, live) {
    if (board !== this.drawn) {
      this.svg = svgFrom((this.drawn = board), `The board. ${heading} The cards say the same in words.`);
      this.svg.append(this.advice, this.pointer);
      fill(this.node, this.svg);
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
}
