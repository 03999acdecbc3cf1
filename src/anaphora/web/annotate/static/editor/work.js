// One annotation as the server last confirmed it. The page never shows a change that isn't stored.

import { post } from "../api.js";

export class Work {
  /** `data` has the text, the marks, the revision and the comments. */
  constructor(project, id, version, data) {
    Object.assign(this, data, { project, id, version });
    this.path = `documents/${id}/${version}`;
    // Offsets count code points, and a string's indices don't.
    this.characters = Array.from(data.text);
    this.onchange = this.onsending = () => {};
  }

  get editable() {
    return !this.finished && !this.locked;
  }

  slice(start, end) {
    return this.characters.slice(start, end).join("");
  }

  wordsOf(span) {
    const words = this.slice(span.start, span.end).replace(/\s+/g, " ");
    return span.hidden ? `∅ ${words}` : words;
  }

  async act(action, fields = {}) {
    this.onsending();
    const { patch, ...status } = await post(`${this.path}/actions`, { revision: this.revision, action, ...fields });
    for (const [layer, records] of Object.entries(patch)) {
      for (const [key, record] of Object.entries(records)) {
        if (record) (this.marks[layer] ??= {})[key] = record;
        else delete this.marks[layer][key];
      }
    }
    Object.assign(this, status);
    this.onchange(patch);
  }

  /** Where the person was, so that a reload returns there. */
  get place() {
    return JSON.parse(localStorage.getItem(this.#placeName)) ?? {};
  }

  set place(value) {
    localStorage.setItem(this.#placeName, JSON.stringify(value));
  }

  get #placeName() {
    return JSON.stringify([this.project.name, this.project.task, this.project.me.id, this.path]);
  }
}

export const keyOf = (span) => `${span.hidden ? "z" : ""}${span.start}-${span.end}`;
export const inTextOrder = (a, b) => a.start - b.start || !a.hidden - !b.hidden || b.end - a.end;

/** A layer's records with their keys, in the order of the text. */
export const listOf = (layer) => Object.entries(layer).map(([key, record]) => ({ ...record, key })).sort(inTextOrder);
