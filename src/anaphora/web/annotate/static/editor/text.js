// The text with its marked spans. Only the sentences whose spans changed are drawn again.

import { h, reveal } from "../dom.js";

const LIST_MARK = /^\s*(step\s*)?(\d+[.):]?|[-*•])?\s*$/i;

/** The first index below `count` that passes a test which, once true, stays true. */
function search(count, test) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export class TextView {
  /** Each word's element. */
  nodes = [];
  sentences = [];
  #classes = new Map();

  constructor(work) {
    this.work = work;
    this.words = work.words.filter(([start], n) => !n || start >= work.words[n - 1][1]);
    this.element = h(".text.scroll", { lang: work.lang, dir: "auto" });
    const firsts = new Map(work.sentences.map(([start, ...rest]) => [this.covering({ start, end: start })[0], rest]));
    const steps = new Map(work.steps.map((start, n) => [this.covering({ start, end: start })[0], n + 1]));
    const starts = [...new Set([0, ...firsts.keys()])].filter((first) => first < this.words.length);
    let paragraph, speaking;
    starts.forEach((first, n) => {
      const [opens, speaker] = firsts.get(first) ?? [];
      const lines = this.#gapBefore(first).split(/\r\n|[\n\r]/);
      let lead = lines.pop();
      if (!paragraph || opens || lines.length || steps.has(first) || speaker !== speaking) {
        // What lies between sentences, such as a heading or a block of code, can't be marked.
        if (lines.join("").trim()) this.element.append(h("p.between", lines.join("\n").trim()));
        paragraph = this.element.appendChild(h("p", { "data-step": steps.get(first) }, speaker && speaker !== speaking && h("span.speaker", speaker)));
        if (steps.has(first) && LIST_MARK.test(lead)) lead = "";
      }
      speaking = speaker;
      const element = h("span.sentence");
      paragraph.append(lead, element);
      this.sentences.push({ first, last: (starts[n + 1] ?? this.words.length) - 1, element });
    });
    const rest = work.slice(this.words.at(-1)?.[1] ?? 0).trim();
    if (rest) this.element.append(h("p.between", rest));
    this.element.classList.toggle("stepped", steps.size > 0);
  }

  /** The first and the last word of a span. */
  covering({ start, end }) {
    const { words } = this;
    const first = search(words.length, (n) => words[n][1] > start);
    return [first, Math.max(first, search(words.length, (n) => words[n][0] >= end) - 1)];
  }

  spanOf(first, last) {
    return { start: this.words[first][0], end: this.words[last][1] };
  }

  sentenceAt(word) {
    return Math.max(0, search(this.sentences.length, (n) => this.sentences[n].first > word) - 1);
  }

  /** A span is { key, start, end, classes }, and maybe a `tag` to show after it, or `hidden`. */
  paint(spans) {
    const own = this.sentences.map(() => []);
    for (const { key, classes, tag, hidden, ...span } of spans) {
      const [first, last] = this.covering(span).map((word) => Math.min(word, this.words.length - 1));
      for (let n = this.sentenceAt(first); n <= this.sentenceAt(hidden ? first : last); n++) {
        own[n].push({ key, classes, tag, hidden, first, last });
      }
    }
    this.sentences.forEach((sentence, n) => {
      const drawn = JSON.stringify(own[n].sort((a, b) => a.first - b.first || b.last - a.last));
      if (drawn !== sentence.drawn) this.#draw(sentence, own[n]);
      sentence.drawn = drawn;
    });
    this.marked = Map.groupBy(this.element.querySelectorAll(".m"), (element) => element.dataset.key);
  }

  #draw({ first, last, element }, spans) {
    const mark = (span, ...content) => h("span.m", { class: span.classes, "data-key": span.key }, content);
    element.replaceChildren();
    let open = [];
    for (let word = first; word <= last; word++) {
      const over = spans.filter((span) => !span.hidden && span.first <= word && word <= span.last);
      // Where spans cross, the inner one is closed and opened again.
      const parting = open.findIndex((entry, depth) => entry.span !== over[depth]);
      if (parting >= 0) open = open.slice(0, parting);
      const parent = () => open.at(-1)?.element ?? element;
      if (word > first) parent().append(this.#gapBefore(word));
      for (const span of spans.filter((own) => own.hidden && own.first === word)) {
        const zero = parent().appendChild(mark(span, "∅"));
        zero.classList.add("zero");
        if (span.tag) zero.dataset.tag = span.tag;
      }
      for (const span of over.slice(open.length)) open.push({ span, element: parent().appendChild(mark(span)) });
      this.nodes[word] = parent().appendChild(h("span.w", { "data-word": word }, this.work.slice(...this.words[word])));
      for (const entry of open) if (entry.span.last === word && entry.span.tag) entry.element.dataset.tag = entry.span.tag;
    }
  }

  #gapBefore(word) {
    return this.work.slice(this.words[word - 1]?.[1] ?? 0, this.words[word][0]);
  }

  /** Give the class to these elements, and take it from those that had it. */
  #only(name, elements) {
    for (const element of this.#classes.get(name) ?? []) element.classList.remove(name);
    for (const element of elements) element.classList.add(name);
    this.#classes.set(name, elements);
  }

  lightKeys(name, keys) {
    this.#only(name, keys.flatMap((key) => this.marked.get(key) ?? []));
  }

  lightWords(name, spans) {
    this.#only(name, spans.map((span) => this.covering(span)).flatMap(([first, last]) => this.nodes.slice(first, last + 1)));
  }

  /** Scroll to a span, once: the person may scroll away from it again. */
  follow(span) {
    const word = span && this.covering(span)[0];
    if (span && word !== this.followed) reveal(this.nodes[word]);
    this.followed = word;
  }
}
