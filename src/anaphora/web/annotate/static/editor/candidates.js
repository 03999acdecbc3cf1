// The rows and the columns of an event's table.

import { listOf } from "./work.js";

const MOST_CONTENTS = 4;

/** The slots in use and one free input, as { inputs, outputs }. */
export function slotsOf(marks, key) {
  const placed = [...Object.values(marks.phrases), ...Object.values(marks.results)].filter((own) => own.event === key);
  const used = [...placed.map((own) => own.slot), ...marks.events[key].unnamed].filter((slot) => slot.startsWith("in"));
  const numbered = (name, length) => Array.from({ length }, (_, n) => `${name}${n + 1}`);
  return { inputs: numbered("in", Math.max(0, ...used.map((slot) => slot.slice(2))) + 1), outputs: numbered("out", marks.events[key].results) };
}

/**
 * Earlier results that are still at hand, and the phrases that are in the event's sentence, in its table,
 * left over from before, or `called`. A row is { key, name, note, slot } and either `result` or `relation`.
 */
export function candidatesOf(work, view, current, called) {
  const { marks, derived: { graph } } = work;
  const rank = new Map(graph.map((node, n) => [node.key, n]));
  const spent = (placed) => rank.get(placed?.event) < rank.get(current);
  const slotOf = (placed) => (placed?.event === current ? placed.slot : "later");
  const elsewhere = (placed) => placed?.event && placed.event !== current &&
    `${placed.slot === "discard" ? "discarded at" : "now with"} “${work.wordsOf(marks.events[placed.event])}”`;

  const rows = [];
  const contents = new Map();
  for (const node of graph.slice(0, rank.get(current))) {
    const named = node.in.flatMap(([result, [phrase]]) => contents.get(result) ?? (phrase ? [work.wordsOf(marks.phrases[phrase])] : []));
    const made = marks.events[node.key];
    node.out.forEach(([key, phrases], n) => {
      const name = phrases.map((own) => marks.phrases[own]).find((own) => own.relation === "identity");
      contents.set(key, name ? [work.wordsOf(name)] : named.slice(0, MOST_CONTENTS + 1));
      if (spent(marks.results[key])) return;
      const held = contents.get(key).map((words, place) => (place < MOST_CONTENTS ? words : "…")).join(", ");
      const label = `Result ${made.results > 1 ? `${n + 1} ` : ""}of “${work.wordsOf(made)}”`;
      rows.push({ key, result: true, name: label, note: held, slot: slotOf(marks.results[key]) });
    });
  }

  const sentence = view.sentences[view.sentenceAt(view.covering(marks.events[current])[0])];
  const { start, end } = view.spanOf(sentence.first, sentence.last);
  for (const phrase of listOf(marks.phrases)) {
    const near = phrase.start < end && (phrase.event ? phrase.start >= start && !spent(phrase) : phrase.apart === undefined);
    if (near || phrase.event === current || called.has(phrase.key)) {
      const note = elsewhere(phrase) || (phrase.aside && "named elsewhere in the text");
      rows.push({ key: phrase.key, name: work.wordsOf(phrase), note, slot: slotOf(phrase), relation: phrase.relation });
    }
  }
  return rows;
}
