// Selecting whole words by mouse or by keys, and mending the ends of a marked span.

import { clamp, h } from "../dom.js";

export class Selection {
  anchor = null;
  focus = null;

  /**
   * `moved` is called when the person has changed the selection. `clicked` first gets the keys of the
   * spans under a plain click, innermost first, and returns true if it has dealt with the click.
   * With nothing selected, the keys start from the span that `home` gives.
   */
  constructor(view, commands, { moved, clicked, when, home, lines = true }) {
    Object.assign(this, { view, commands, moved });
    const add = (keys, label, move) => commands.add({
      keys, label, when,
      run: (key) => {
        if (this.span) move(key);
        else this.span = home?.() ?? view.spanOf(0, 0);
        moved();
      },
    });
    const along = (key) => this.#moveTo(this.#next(key), key.startsWith("Shift"));
    add(["←", "→"], "Select the previous or next word", along);
    add(["Shift+←", "Shift+→"], "Select more or fewer words", along);
    if (lines) add(["↑", "↓"], "Go up or down a line", (key) => this.#moveTo(this.#onNextLine(key === "↓" ? 1 : -1)));
    add(["Ctrl+←", "Ctrl+→"], "Go to the previous or next sentence", (key) => {
      const now = view.sentenceAt(this.focus) + (key.endsWith("→") ? 1 : -1);
      this.#moveTo(view.sentences[clamp(now, 0, view.sentences.length - 1)].first);
    });
    view.element.onmousedown = (event) => event.button === 0 && this.#drag(event, clicked);
  }

  get span() {
    return this.focus === null ? null : this.view.spanOf(Math.min(this.anchor, this.focus), Math.max(this.anchor, this.focus));
  }

  set span(span) {
    const last = this.view.words.length - 1;
    [this.anchor, this.focus] = span ? this.view.covering(span).map((word) => Math.min(word, last)) : [null, null];
  }

  #next(key) {
    const step = key.endsWith("→") ? 1 : -1;
    const edge = step > 0 ? Math.max : Math.min;
    if (key.startsWith("Shift")) return this.focus + step;
    return this.anchor === this.focus ? this.focus + step : edge(this.anchor, this.focus);
  }

  #moveTo(word, extending) {
    this.focus = clamp(word, 0, this.view.words.length - 1);
    if (!extending) this.anchor = this.focus;
  }

  #onNextLine(step) {
    const box = (word) => this.view.nodes[word].getBoundingClientRect();
    const from = box(this.focus);
    const distance = (word) => Math.abs(box(word).left - from.left);
    let best = null;
    for (let word = this.focus; this.view.nodes[word]; word += step) {
      if (Math.abs(box(word).top - from.top) < from.height) continue;
      if (best !== null && Math.abs(box(word).top - box(best).top) >= from.height) break;
      if (best === null || distance(word) < distance(best)) best = word;
    }
    return best ?? this.focus;
  }

  #drag(down, clicked) {
    const wordAt = (event) => (event.target.dataset?.word && this.view.element.contains(event.target) ? Number(event.target.dataset.word) : null);
    const keys = [];
    for (let at = down.target.closest(".m"); at; at = at.parentElement.closest(".m")) keys.push(at.dataset.key);
    const first = down.shiftKey && this.anchor !== null ? this.anchor : wordAt(down);
    let last = wordAt(down) ?? first;
    if (first === null && !keys.length) return;
    const listening = new AbortController();
    addEventListener("mousemove", (event) => {
      last = wordAt(event) ?? last;
      if (first !== null) this.view.lightWords("dragged", first === last ? [] : [this.view.spanOf(Math.min(first, last), Math.max(first, last))]);
    }, { signal: listening.signal });
    addEventListener("mouseup", () => {
      listening.abort();
      this.view.lightWords("dragged", []);
      this.commands.run(async () => {
        if (((first === last || first === null) && (await clicked(keys))) || first === null) return;
        [this.anchor, this.focus] = [first, last];
        this.moved();
      });
    }, { signal: listening.signal });
  }
}

/** Commands that move either end of the `marked()` span by a word. It returns what makes their buttons. */
export function mending(view, commands, marked, resize) {
  const ends = [["U", "start", 0, -1], ["I", "start", 0, 1], ["O", "end", 1, -1], ["P", "end", 1, 1]];
  const made = ends.map(([key, name, end, step]) => {
    const moved = () => {
      const [first, last] = view.covering(marked()).map((word, n) => word + (n === end ? step : 0));
      return first >= 0 && first <= last && last < view.words.length && view.spanOf(first, last);
    };
    const label = `Move the span's ${name} to the ${step < 0 ? "left" : "right"}`;
    return commands.add({ keys: [key], label, edits: true, when: () => marked() && !marked().hidden && moved(), run: () => resize(moved()) });
  });
  const button = (n) => commands.button(made[n], n % 2 ? "›" : "‹", { hint: false, "aria-label": made[n].label });
  return () => [h(".stepper", button(0), "Start", button(1)), h(".stepper", button(2), "End", button(3))];
}
