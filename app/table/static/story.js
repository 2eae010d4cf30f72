// What has happened: the narrated log, and the graph of the odds that steps through a replay.

import { button, capital, fill, h, percent, sentence, sideMark, svgFrom } from "./dom.js";

/** New entries are added to those shown, so that a screen reader hears only the news. */
export class Log {
  constructor(ongo) {
    this.list = h("ol", { role: "log", "aria-label": "What has happened" });
    this.earlier = h("div");
    this.node = h("section.log", { tabindex: 0, "aria-label": "Log" }, this.earlier, this.list);
    this.ongo = ongo;
    this.shown = [];
    new ResizeObserver(() => (this.node.scrollTop = this.node.scrollHeight)).observe(this.node);
  }

  show(log, ...before) {
    const keys = log.map((each) => JSON.stringify(each));
    const kept = (from) => this.shown.slice(from).every((key, n) => key === keys[n]);
    const from = [...this.shown.keys(), this.shown.length].find(kept);
    const old = this.shown.length - from;
    if (from === 0 && old === keys.length && this.earlier.dataset.drawn) return;
    for (let n = 0; n < from; n++) this.list.firstChild.remove();
    for (const each of this.list.querySelectorAll(".new")) each.classList.remove("new");
    this.list.append(...log.slice(old).map((each) => this.entry(each, old > 0)));
    this.shown = keys;
    fill(this.earlier, before).dataset.drawn = true;
    requestAnimationFrame(() => (this.node.scrollTop = this.node.scrollHeight));
  }

  entry({ side, lines, step }, isNew) {
    const [first, ...rest] = lines;
    const chosen = side !== null;
    return h(`li${chosen ? ".chosen" : ""}${isNew ? ".new" : ""}`, { onclick: () => step && this.ongo(step) },
      h("p", chosen && sideMark(side), sentence(first)), rest.map((line) => h("p.result", line)));
  }
}

export class Timeline {
  constructor(ongo) {
    this.ongo = ongo;
    this.graph = h("div.graph");
    this.figure = h("p.odds");
    this.slider = h("input", { type: "range", min: 0, "aria-label": "Step through the game",
      oninput: () => ongo(this.steps[this.slider.valueAsNumber]) });
    const by = (steps) => () => {
      this.slider.valueAsNumber += steps;
      ongo(this.steps[this.slider.valueAsNumber]);
    };
    this.node = h("section.timeline", { "aria-label": "Odds and replay" }, this.figure,
      button(".step", "◀", by(-1), { "aria-label": "Step back" }), h("div.plot", this.graph, this.slider),
      button(".step", "▶", by(1), { "aria-label": "Step forward" }));
    this.steps = [0];
  }

  show(points, { step, settings, scene }) {
    const odds = points.map(([, score]) => (settings.players ? 1 - score : score));
    this.steps = points.map(([each]) => each);
    const at = Math.max(0, (this.steps.findIndex((each) => each >= step) + 1 || points.length) - 1);
    this.slider.max = points.length - 1;
    this.slider.value = at;
    this.slider.setAttribute("aria-valuetext", `Decision ${at + 1} of ${points.length}, odds ${percent(odds[at])}`);
    const line = (odds.length > 1 ? odds : [...odds, ...odds]).map((each, n, all) => `${(100 * n) / (all.length - 1)},${96 - 92 * each}`);
    fill(this.graph, svgFrom(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" preserveAspectRatio="none">
      <polygon points="0,100 ${line.join(" ")} 100,100"/><path d="M0 50H100"/><polyline points="${line.join(" ")}"/></svg>`));
    this.node.className = `timeline side${settings.players}`;
    fill(this.figure, h("strong", percent(odds[at])), h("small", `${capital(scene.sides[settings.players])}: odds with good play`));
  }
}
