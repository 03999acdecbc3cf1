// Adjudication: each annotator's version and the gold one side by side, one difference at a time.

import { get, go, post } from "../api.js";
import { clamp, counted, fill, h, meter, reveal } from "../dom.js";
import { ask } from "../forms.js";
import { KINDS } from "./editor.js";
import { frame } from "./frame.js";
import { TextView } from "./text.js";
import { Work } from "./work.js";

export async function comparison(project, id, signal) {
  return frame(new Work(project, id, "gold", await get(`documents/${id}/comparison`)), signal, build);
}

const spanOf = ([start, end]) => ({ start, end });

function build(work, commands) {
  const { spansOf } = KINDS[work.project.task];
  const { manages } = work.project.me;
  const [heading, list] = [h("header"), h("ol.pair-list.scroll")];
  const columns = [...work.versions, { name: "Gold", gold: true }].map((version) => ({ ...version, view: new TextView(work), card: h(".reading") }));
  let place = Math.max(0, work.differences.findIndex((own) => !own.settled));
  const difference = () => work.differences[place];
  const subject = (own) => spanOf(own.readings.find(Boolean).spans[0]);
  const open = () => work.differences.filter((own) => !own.settled);

  async function settle(choice, key = null) {
    await work.act("settle", { key, choice });
    const next = open().find((own) => work.differences.indexOf(own) > place) ?? open()[0];
    if (next) place = work.differences.indexOf(next);
  }

  const edit = (keys, label, run, when = difference) => commands.add({ keys, label, run, edits: true, when: () => manages && when() });
  const choices = columns.map(({ name, gold }, n) =>
    gold ? edit(["0"], "Keep the gold version here", () => settle(null, difference().key))
      : edit([`${n + 1}`], `Follow ${name} here`, () => settle(n, difference().key)));
  const rests = columns.map(({ name, gold }, n) =>
    edit([`Shift+${gold ? 0 : n + 1}`], gold ? "Keep the gold version wherever is open" : `Follow ${name} wherever is open`, () => settle(gold ? null : n), () => open().length));
  commands.add({ keys: ["J", "K", "↓", "↑"], label: "Go to the next or previous difference", run: (key) => (place = clamp(place + ("J↓".includes(key) ? 1 : -1), 0, work.differences.length - 1)) });
  const mend = commands.add({ keys: ["E"], label: "Edit the gold version", when: () => manages, run: () => go(`#/document/${work.id}/gold`) });
  const giveBack = edit(["B"], "Give the document back to its annotators", () => {
    const warning = h("p", "This drops the gold version, and the annotators can reopen theirs.");
    ask("Give the document back?", warning, "Give back", () => post(`documents/${work.id}/give-back`).then(() => go("#/documents")));
  }, () => true);

  function update(patch) {
    const changed = work.differences.findIndex((own) => own.key in (patch.settled ?? {}));
    if (changed >= 0) place = changed;
    const all = work.differences.length;
    fill(heading, h("h2", all ? `${all - open().length} of ${all} settled` : "No differences"), all > 0 && meter(all - open().length, all));
    fill(list, work.differences.map((own, n) =>
      h("li", h("button", { type: "button", tabindex: -1, onclick: () => commands.run(() => (place = n)) },
        h("span.clipped", work.wordsOf({ ...subject(own), hidden: own.key.startsWith("z") })),
        h("span.state.clipped", { class: own.settled ? "finished" : "new" }, own.settled ? `✓ ${work.marks.settled[own.key].following ?? "kept"}` : "○")))));
  }

  function render() {
    const own = difference();
    columns.forEach(({ name, gold, marks = work.marks, view, card }, n) => {
      const reading = own?.readings[n];
      const spans = (reading?.spans ?? []).map(spanOf);
      view.paint(spansOf(marks, own?.key));
      view.lightWords("disputed", own ? [subject(own)] : []);
      view.lightWords("tied", work.project.task === "process" ? [] : spans.slice(1));
      view.follow(own && subject(own));
      const followed = own?.settled && work.marks.settled[own.key].following === name && !gold;
      card.classList.toggle("followed", Boolean(followed));
      const agreed = gold && `The ${counted(work.versions.length, "version")} agree${work.versions.length === 1 ? "s" : ""} everywhere.`;
      fill(card, h("h2.clipped", name, followed && h("span.state.finished", "✓ Followed")),
        h(".lines.scroll", own ? (reading?.lines ?? ["Not marked"]).map((line) => h("p", line)) : agreed),
        own && manages && h(".answers",
          commands.button(choices[n], gold ? "Keep this" : "Use this", { class: !gold && "primary", "aria-label": choices[n].label }),
          commands.button(rests[n], "For all open", { class: "quiet", hint: false, "aria-label": rests[n].label })));
    });
    [...list.children].forEach((item, n) => item.classList.toggle("current", n === place));
    reveal(list.querySelector(".current"));
  }

  return {
    element: h("main.comparison", h("aside.pane", { "aria-label": "Differences" }, heading, list),
      columns.map(({ name, gold, view, card }) => h("section.pane", { class: gold && "gold", "aria-label": name }, card, view.element))),
    update,
    render,
    span: () => difference() && subject(difference()),
    extras: () => manages && [commands.button(giveBack, "Give back", { class: "quiet", hint: false }), commands.button(mend, "Edit gold"), h(".divider")],
  };
}
