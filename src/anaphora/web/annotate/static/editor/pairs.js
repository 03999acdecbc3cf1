// The editor of graded pairs, which asks the decision tree's questions one at a time.

import { arrange, capital, clamp, fill, h, meter, reveal } from "../dom.js";
import { Selection } from "./selection.js";
import { TextView } from "./text.js";
import { inTextOrder, keyOf } from "./work.js";

const TREE = [
  ["identity", "Are A and B the very same thing?", "Either could stand in for the other."],
  ["description", "Is one a role, a facet or an attribute of the other?", "As a firm and its product, or a town and its team."],
  ["transformation", "Is one what the other has been changed into?", "The same stuff, after something was done to it."],
  ["bridging", "Are they two things with a tie between them?", "Such as part and whole, member and group, or a thing and its place."],
  ["non-identity"],
];
const CONTEXT_WORDS = 14;

export function spansOf(marks) {
  const ends = Object.values(marks.pairs).flatMap((pair) => [pair.antecedent, pair.anaphor]);
  return [...new Map(ends.map((end) => [keyOf(end), { ...end, key: keyOf(end), classes: "alone" }])).values()];
}

export function build(work, commands) {
  const view = new TextView(work);
  const [toolbar, card, list] = [h(".toolbar"), h(".grading"), h("ol.pair-list.scroll")];
  const items = new Map();
  let pairs = [], current = work.place.current, shown;
  /** The first span of a pair that is being added. */
  let first = null;
  const pair = () => pairs.find((own) => own.key === current);
  const selection = new Selection(view, commands, { home: () => pair()?.anaphor, moved() {}, clicked: () => false });
  const goTo = (key) => ([current, selection.span] = [key, null]);
  const step = (by) => goTo(pairs[clamp(pairs.indexOf(pair()) + by, 0, pairs.length - 1)].key);

  async function decide(action, fields) {
    await work.act(action, { pair: current, ...fields });
    const open = pairs.filter((own) => !own.grade);
    if (pair().grade) goTo((open.find((own) => pairs.indexOf(own) > pairs.indexOf(pair())) ?? open[0] ?? pair()).key);
  }

  async function addPair() {
    const second = selection.span;
    if (!first) return (first = second);
    const ends = [first, second].sort(inTextOrder);
    first = null;
    await work.act("add", { first: [ends[0].start, ends[0].end], second: [ends[1].start, ends[1].end] });
    goTo(ends.map(keyOf).join("/"));
  }

  const command = (keys, label, run, when, edits = true) => commands.add({ keys, label, run, when, edits });
  const open = () => pair() && !pair().grade;
  const yes = command(["Y"], "Answer yes", () => decide("answer", { yes: true }), open);
  const no = command(["N"], "Answer no", () => decide("answer", { yes: false }), open);
  const accept = command(["Enter"], "Accept the suggested grade", () => decide("grade", { grade: pair().suggested }), () => open() && pair().suggested);
  const grades = TREE.map(([grade], n) => command([`${n + 1}`], `Grade as ${grade}`, () => decide("grade", { grade }), pair));
  const again = command(["R"], "Start the questions again", () => decide("grade", { grade: null }), () => pair()?.grade || pair()?.question);
  const next = command(["J"], "Go to the next pair", () => step(1), () => pair() !== pairs.at(-1), false);
  const previous = command(["K"], "Go to the previous pair", () => step(-1), () => pair() !== pairs[0], false);
  const add = command(["A"], "Take the selection as one end of a new pair", addPair, () => selection.span && (!first || keyOf(first) !== keyOf(selection.span)));
  const remove = command(["Del"], "Remove the pair", () => work.act("remove", { pair: current }), pair);
  const cancel = command(["Esc"], "Clear the selection", () => (first = selection.span = null), () => true, false);

  function update(patch) {
    const place = pairs.indexOf(pair());
    pairs = Object.entries(work.marks.pairs).map(([key, own]) => ({ ...own, key }))
      .sort((a, b) => inTextOrder(a.anaphor, b.anaphor) || inTextOrder(a.antecedent, b.antecedent));
    // An undo shows the pair that it changed.
    current = Object.keys(patch.pairs ?? {}).find((key) => work.marks.pairs[key]) ?? current;
    current = (pair() ?? pairs[place] ?? pairs.find((own) => !own.grade) ?? pairs.at(-1))?.key;
    for (const key of Object.keys(patch.pairs ?? {})) items.delete(key);
    for (const own of pairs) if (!items.has(own.key)) items.set(own.key, item(own));
    arrange(list, pairs.map((own) => items.get(own.key)));
  }

  const item = (own) =>
    h("li", h("button", { type: "button", tabindex: -1, onclick: () => commands.run(() => goTo(own.key)) },
      h("span.clipped", work.wordsOf(own.antecedent), h("span.faint", " … "), work.wordsOf(own.anaphor)),
      h("span.state", { class: own.grade ? "finished" : "new" }, own.grade ? `✓ ${own.grade}` : own.suggested ? `${own.suggested}?` : "○")));

  function context(span, letter) {
    const [from, to] = view.covering(span);
    const [before, after] = [view.sentences[view.sentenceAt(from)].first, view.sentences[view.sentenceAt(to)].last];
    const around = view.spanOf(Math.max(before, from - CONTEXT_WORDS), Math.min(after, to + CONTEXT_WORDS));
    return h("p.context", { class: `end-${letter}` }, h("span.letter", letter.toUpperCase()),
      h("span", from - CONTEXT_WORDS > before && "… ", work.slice(around.start, span.start), h("mark", work.wordsOf(span)),
        work.slice(span.end, around.end), to + CONTEXT_WORDS < after && " …"));
  }

  function question(own) {
    const button = commands.button.bind(commands);
    const [, asked, hint] = TREE[own.question];
    const rung = ([grade], n) => button(grades[n], capital(grade), {
      class: [!own.grade && n < own.question && "ruled-out", !own.grade && n === own.question && "asked"],
      "aria-pressed": own.grade === grade,
    });
    return [
      h("header", h("h2", `Pair ${pairs.indexOf(own) + 1} of ${pairs.length}`), meter(pairs.filter((other) => other.grade).length, pairs.length),
        h(".spacer"), button(previous, "‹ Previous"), button(next, "Next ›")),
      context(own.antecedent, "a"), context(own.anaphor, "b"),
      h(".question", own.grade
        ? [h("span.faint", "Your grade"), h("h3", `✓ ${capital(own.grade)}`),
          h("p.faint", pairs.every((other) => other.grade) ? "Every pair has its grade. You can finish the document." : "Choose another below, or go through the questions."),
          h(".answers", button(again, "Start again"))]
        : [h("span.faint", `Question ${own.question + 1} of 4`), h("h3", asked), h("p.faint", hint),
          h(".answers", button(yes, "Yes", { class: "primary" }), button(no, "No"), own.question > 0 && button(again, "Start again", { class: "quiet" }),
            h(".spacer"), own.suggested && button(accept, `Accept ${own.suggested}`))]),
      h(".scale", TREE.map(rung)),
    ];
  }

  function render() {
    const own = pair();
    const ends = own ? [[own.antecedent, "a"], [own.anaphor, "b"]] : [];
    const lit = ends.map(([span, letter]) => ({ ...span, key: keyOf(span), classes: `end-${letter}`, tag: letter.toUpperCase() }));
    view.paint([...spansOf(work.marks).filter((span) => !lit.some((end) => end.key === span.key)), ...lit]);
    view.lightWords("selected", [first, selection.span].filter(Boolean));
    view.lightWords("commented", work.comments.filter((comment) => comment.quoted));
    view.follow(selection.span ? view.spanOf(selection.focus, selection.focus) : own?.anaphor);
    toolbar.classList.toggle("asking", Boolean(first));
    fill(toolbar, first
      ? [h("strong.clipped", `Pair “${work.wordsOf(first)}” with…`), h("span.faint", "Select the other phrase"), h(".spacer"),
        commands.button(add, "Add the pair", { class: "primary" }), commands.button(cancel, "Cancel")]
      : [commands.button(add, "New pair"), commands.button(remove, "Remove this pair")]);
    fill(card, own ? question(own) : h("p.hint", "There is no pair yet. Select a phrase in the text, choose New pair, and then select the other phrase."));
    [...list.children].forEach((row, n) => row.classList.toggle("current", pairs[n] === own));
    if (shown !== current) reveal(list.querySelector(".current"));
    shown = current;
    work.place = { current };
  }

  return {
    element: h("main.pairs", h("section.pane", toolbar, view.element), h("aside.pane", { "aria-label": "Grading" }, card, list)),
    update,
    render,
    span: () => selection.span ?? pair()?.anaphor,
    show: (span) => commands.run(() => (selection.span = span)),
  };
}
