// A scenario that is being built. Each change is kept in the browser until the server has it.

import { Refusal, api } from "./api.js";
import { kept, toast } from "./dom.js";
import { History } from "./history.js";
import { usualSettings } from "./settings.js";

const [QUIET, RETRY] = [300, 2000]; // ms before a save, and before another try
const PARTING = 60000; // bytes that a closing page may still send
const UNSENT = "unsent:";
const unsent = new Map(); // drafts that this page is still saving, by writer

const token = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
export const savedPath = (id) => `/saved-scenarios/${encodeURIComponent(id)}`;

export class Draft {
  /** `spare` is the id of the copy that it becomes if it can't be saved in place. */
  constructor({ data, settings, notes = [], history }, state = {}) {
    Object.assign(this, { data, notes, id: token(), spare: token(), writer: token() + token(), revision: "", serial: 0, ...state });
    this.settings = settings ?? usualSettings(data.game);
    this.history = new History(data, history ?? undefined);
    this.onstatus = () => {};
  }

  get isUnsent() {
    return unsent.has(this.writer);
  }

  /** As the server takes it. A long history is left out of a `small` one; the server has most of it. */
  request(small) {
    const { data, settings, notes, history, revision, writer, serial } = this;
    const all = { data, settings, notes, history, revision, writer, serial };
    const isLeftOut = this.lacksHistory || (small && new Blob([JSON.stringify(all)]).size > PARTING);
    return isLeftOut ? { ...all, history: null } : all;
  }

  keep() {
    this.isKept = kept.set(UNSENT + this.writer, { ...this.request(true), id: this.id, spare: this.spare });
  }

  /** Call it after any change. `field` names the one that is being typed in, if any. */
  changed(field, follows) {
    this.history.record(this.data, field, follows);
    this.serial++;
    unsent.set(this.writer, this);
    this.keep();
    this.saveIn(QUIET);
    this.onstatus();
  }

  saveIn(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), pause);
  }

  /** One request at a time. It never fails: `trouble` says why the draft is still unsent. */
  save() {
    return (this.saving = Promise.resolve(this.saving).then(async () => {
      try {
        while (this.isUnsent) await this.send();
        this.trouble = undefined;
      } catch (error) {
        this.trouble = error;
        this.saveIn(RETRY);
      }
      this.onstatus();
    }));
  }

  async send() {
    const { serial } = this;
    try {
      Object.assign(this, await api(savedPath(this.id), this.request(), { method: "PUT" }));
    } catch (error) {
      if (error.status !== 409 && (error.status !== 404 || this.original)) throw error;
      Object.assign(this, { original: this.original ?? this.id, id: this.spare, spare: token(), revision: "", file: undefined });
      this.notice = `${error.message} Your changes are saved as a copy, and the lobby lists both.`;
      this.keep();
      return this.onstatus();
    }
    if (serial !== this.serial) return this.keep();
    unsent.delete(this.writer);
    // The page that wrote it may still be open, and have gone further.
    if (!(kept.get(UNSENT + this.writer)?.serial > serial)) kept.remove(UNSENT + this.writer);
  }
}

/** Save a new scenario, and give its id. */
export async function saveNew(work) {
  const draft = new Draft(work);
  draft.changed();
  await draft.save();
  return draft.id;
}

/** Send all that any page of this browser left unsent. Gives those drafts, sent or not. */
export async function sendUnsent() {
  carryOver();
  for (const { id, spare, writer, revision, serial, ...work } of kept.keys(UNSENT).map((key) => kept.get(key)).filter(Boolean))
    if (!unsent.has(writer)) unsent.set(writer, new Draft(work, { id, spare, writer, revision, serial, isKept: true, lacksHistory: !work.history }));
  const drafts = [...unsent.values()];
  await Promise.all(drafts.map((each) => each.save()));
  return drafts;
}

/** Version 0.1.0 kept its one draft in the browser, and the side last chosen among its settings. */
function carryOver() {
  const old = kept.get("draft");
  if (!old?.data) return;
  const settings = { ...usualSettings(old.data.game), players: kept.get("settings")?.players ?? 0 };
  const notes = (old.notes ?? []).map((each) => each.error);
  const draft = new Draft({ data: { ...old.data, version: 1 }, settings, notes });
  draft.changed();
  kept.remove("draft");
  draft.keep();
  toast("Your draft is now saved under Your scenarios.");
}

/** The draft with this id, with any typing that had yet to reach the server. */
export async function openSaved(id) {
  const sent = await sendUnsent();
  const own = sent.find((each) => each.id === id && each.isUnsent) ?? sent.find((each) => each.original === id);
  if (own?.isUnsent) return own;
  const saved = await api(savedPath(own?.id ?? id));
  if (!saved.work) throw new Refusal(422, saved.problem);
  const notice = own?.notice ?? (saved.problem && !saved.work.settings ? saved.problem.error : undefined);
  return new Draft(saved.work, { id: saved.id, revision: saved.revision, file: saved.file, byHand: saved.by_hand, notice });
}

// A tablet may end a hidden page with no further event.
function part() {
  for (const draft of unsent.values()) api(savedPath(draft.id), draft.request(true), { method: "PUT", keepalive: true }).catch(() => {});
}
addEventListener("pagehide", part);
addEventListener("visibilitychange", () => document.hidden && part());
addEventListener("beforeunload", (event) => [...unsent.values()].some((each) => !each.isKept) && event.preventDefault());
