// Undo and redo for a form's data.

import { button } from "./dom.js";

const MAX_STEPS = 100;
const MAX_CHARACTERS = 2e6; // in all, since it is sent with every save

export class History {
  constructor(data, { undo, redo } = { undo: [], redo: [] }) {
    Object.assign(this, { now: structuredClone(data), undo, redo });
  }

  toJSON() {
    return { undo: this.undo, redo: this.redo };
  }

  /** A run of typing in one field is one step, as is a change with whatever `follows` from it. */
  record(data, field, follows) {
    const text = JSON.stringify(data);
    if (follows) this.now = JSON.parse(text);
    if (text === JSON.stringify(this.now)) return;
    if (!field || field !== this.field) this.undo.push(this.now);
    Object.assign(this, { now: JSON.parse(text), redo: [], field });
    this.undo = this.undo.slice(-MAX_STEPS);
    while (this.undo.length > 1 && JSON.stringify(this.undo).length > MAX_CHARACTERS) this.undo.shift();
  }

  /** `onrestore` is given the data to carry on from. */
  buttons(onrestore) {
    const step = (from, to) => () => {
      this[to].push(this.now);
      Object.assign(this, { now: this[from].pop(), field: undefined });
      onrestore(structuredClone(this.now));
    };
    return [
      button("", "Undo", step("undo", "redo"), { disabled: !this.undo.length }),
      button("", "Redo", step("redo", "undo"), { disabled: !this.redo.length }),
    ];
  }
}
