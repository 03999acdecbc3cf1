// The present event: its switches, and the table in which each candidate gets a slot.

import { fill, h, reveal } from "../dom.js";
import { slotsOf } from "./candidates.js";
import { relationBadge } from "./graph.js";

const LEGEND = [["↑↓", "row"], ["1–9", "input"], ["N", "new input"], ["R", "result"], ["L", "later"], ["D", "discard"], ["T", "part"], ["Y", "container"]];

/** `c` has the event's commands by name. `choose`, `place` and `tie` get a row's key, and the last two a value. */
export function eventTable(panel, work, commands, c, state) {
  const event = work.marks.events[state.current];
  if (!event) {
    fill(panel, h("p.hint", "There is no event yet. Select the first verb in the text and choose Event. Then select each thing that it takes or makes, and choose Phrase."));
    return;
  }
  const { graph, doubts } = work.derived;
  const place = graph.findIndex((node) => node.key === state.current);
  const button = commands.button.bind(commands);
  const pressed = (command, label, on) => button(command, label, { "aria-pressed": on });
  const scrolled = panel.querySelector(".scroll");
  const [top, left] = [scrolled?.scrollTop ?? 0, scrolled?.scrollLeft ?? 0];
  const sheet = h(".scroll", table(work, event, state),
    doubts.filter((doubt) => doubt.event === state.current).map((doubt) => h("p.notice", doubt.text)));
  fill(panel,
    h("header", h("span.faint", `Event ${place + 1} of ${graph.length}`), h(".spacer"), button(c.previous, "‹ Previous"), button(c.next, "Next ›")),
    h(".trigger", h("h2.clipped", work.wordsOf(event)), relationBadge(graph[place], event)),
    h(".switches",
      h(".segmented", { role: "group", "aria-label": "Kind of event" }, pressed(c.changes, "Changes", event.kind === "transformation"),
        pressed(c.moves, "Moves", event.kind === "change of location"), pressed(c.light, "Light", event.kind === "light")),
      pressed(c.separation, "Separation", event.results > 1), event.results > 1 && button(c.more, "+ Result", { hint: false })),
    sheet,
    h(".switches.minor", button(c.unnamed, event.unnamed.length ? "− Unnamed input" : "+ Unnamed input", { class: "quiet", hint: false }), h(".spacer"),
      button(c.earlier, "↑ Happens earlier", { class: "quiet", hint: false }), button(c.later, "↓ Happens later", { class: "quiet", hint: false })),
    h(".legend", LEGEND.map(([key, meaning]) => h("span", h("kbd", key), meaning))));
  sheet.scrollTo(left, top);
  reveal(sheet.querySelector("tr.current"));
}

function table(work, event, { current, rows, row, choose, place, tie }) {
  const { inputs, outputs } = slotsOf(work.marks, current);
  const slots = ["later", "discard", ...inputs, ...outputs];
  const groupOf = (slot) => slot.replace(/\d+/, "");
  const nameOf = (slot) => slot.replace(/^in/, "input ").replace(/^out/, "result ");
  const opens = (slot) => ["in1", "out1"].includes(slot) && "opens";
  const control = (type, label, checked, run) =>
    h("label", { title: label }, h("input", {
      type, checked, tabindex: -1, "aria-label": label, disabled: !work.editable,
      // It shows as chosen only when the server has stored that.
      onclick: (click) => (click.preventDefault(), run()),
    }));

  const candidate = (own) => h("tr", { class: [own.key === row && "current", own.slot === "discard" && "discarded"] },
    h("th", { scope: "row", title: own.name, onclick: () => choose(own.key) },
      h("span.clipped", { class: own.result ? "made" : "written" }, own.name), own.note && h("small.clipped", own.note)),
    slots.map((slot) => h("td", { class: [groupOf(slot), opens(slot)] },
      !(own.result && groupOf(slot) === "out") && control("radio", `${own.name}: ${nameOf(slot)}`, own.slot === slot, () => place(own.key, slot)))),
    [["meronymy", "part"], ["metonymy", "container"]].map(([relation, name], n) => h("td", { class: !n && "opens" },
      !own.result && control("checkbox", `${own.name}: ${name}`, own.relation === relation, () => tie(own.key, relation)))));

  const fixed = (name, own) => h("tr.fixed", h("th", { scope: "row" }, h("span.clipped.made", name)),
    slots.map((slot) => h("td", { class: [groupOf(slot), opens(slot)] }, slot === own && "●")), h("td.opens"), h("td"));

  const both = { rowspan: 2, scope: "col" };
  return h("table.slots",
    h("thead",
      h("tr", h("th", both, "Candidate"), h("th", both, "Later"), h("th", both, "Discard"),
        h("th.in.opens", { colspan: inputs.length }, "Input"), h("th.out.opens", { colspan: outputs.length }, "Result"),
        h("th.opens", both, "Part"), h("th", both, "Container")),
      h("tr", inputs.map((slot, n) => h("th.in", { class: opens(slot) }, n + 1)),
        outputs.map((slot, n) => h("th.out", { class: opens(slot) }, outputs.length > 1 ? `R${n + 1}` : "R")))),
    h("tbody", rows.map(candidate), event.unnamed.map((slot) => fixed("Something unnamed", slot)),
      event.kind !== "light" && outputs.map((slot, n) => fixed(outputs.length > 1 ? `Its result ${n + 1}` : "Its result", slot))));
}
