// Commands, which both a key and a button can run.
//
// A command is { keys, label, run } and maybe `when` (whether it applies now), `edits` (it needs the
// document open for changes) and `shown` (how the guide writes its keys).

import { h } from "../dom.js";

const NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc", Delete: "Del", Backspace: "Del", " ": "Space" };

function nameOf(event) {
  // Some layouts need Shift for a digit, and others have no Latin letters.
  const typed = /^(Digit|Key)/.test(event.code) && !/^[a-z\d?,.]$/i.test(event.key) ? event.code.at(-1) : event.key;
  const key = NAMES[typed] ?? (typed.length === 1 ? typed.toUpperCase() : typed);
  const shift = event.shiftKey && !/^[\d?,.]$/.test(event.key);
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key}`;
}

export class Commands {
  all = [];
  #waiting = [];
  #running = false;

  /** `after` is called when a command has run, `failed` with what one threw, and `busy` as work starts and ends. */
  constructor(work, signal, { after, failed, busy }) {
    Object.assign(this, { work, after, failed, busy });
    addEventListener("keydown", (event) => this.#pressed(event), { signal });
    addEventListener("beforeunload", (event) => this.#waiting.length && event.preventDefault(), { signal });
  }

  add(...commands) {
    this.all.push(...commands);
    return commands[0];
  }

  applies(command) {
    return (!command.edits || this.work.editable) && (!command.when || Boolean(command.when()));
  }

  /** One at a time, so that keys typed ahead of the server each meet the state that the last one left. */
  async run(task) {
    this.#waiting.push(task);
    if (this.#running) return;
    this.#running = true;
    this.busy(true);
    while (this.#waiting.length) {
      try {
        await this.#waiting.shift()();
      } catch (error) {
        this.#waiting = [];
        this.failed(error);
      }
      this.after();
    }
    this.#running = false;
    this.busy(false);
  }

  button(command, label = command.label, { hint = true, ...attributes } = {}) {
    const key = command.keys[0];
    return h("button", {
      type: "button",
      title: `${command.label ?? label} (${key})`,
      "aria-keyshortcuts": key,
      disabled: !this.applies(command),
      onclick: () => this.run(() => this.applies(command) && command.run(key)),
      ...attributes,
    }, label, hint && h("kbd", { "aria-hidden": true }, key.replace("Shift+", "⇧")));
  }

  #pressed(event) {
    if (event.altKey || !event.key || document.querySelector("dialog[open]")) return;
    const name = nameOf(event);
    if (["Enter", "Space"].includes(name) && event.target.closest?.("button, a, input")) return;
    const bound = this.all.filter((command) => command.keys.includes(name));
    if (!bound.length) return;
    event.preventDefault();
    // After tabbing to a button, any shortcut gives Enter back to the editor.
    document.activeElement?.blur();
    this.run(() => bound.find((command) => this.applies(command))?.run(name));
  }
}
