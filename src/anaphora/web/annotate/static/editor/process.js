// The editor of process graphs: the text, the table of the present event, and the graph.

import { clamp, fill, h } from "../dom.js";
import { candidatesOf, slotsOf } from "./candidates.js";
import { eventTable } from "./event-table.js";
import { GraphView } from "./graph.js";
import { Selection, mending } from "./selection.js";
import { TextView } from "./text.js";
import { keyOf, listOf } from "./work.js";

/** With an `event`, its own inputs and results stand out. */
export function spansOf(marks, event) {
  const phrase = (own) => {
    if (own.slot === "discard") return { classes: "discarded" };
    if (own.event !== event) return { classes: own.event ? "used" : "waiting" };
    const number = own.slot.replace(/\D+/, "");
    if (own.slot.startsWith("in")) return { classes: "input", tag: number };
    return { classes: "output", tag: marks.events[event].results > 1 ? `R${number}` : "R" };
  };
  return [
    ...listOf(marks.events).map((own) => ({ ...own, key: `e${own.key}`, classes: own.key === event ? "event present" : "event" })),
    ...listOf(marks.phrases).map((own) => ({ ...own, ...phrase(own) })),
  ];
}

export function build(work, commands) {
  const view = new TextView(work);
  const [toolbar, panel] = [h(".toolbar"), h("section.pane.event", { "aria-label": "Event" })];
  const graph = new GraphView(work, (key) => commands.run(() => goTo(key)));
  /** The present event, the chosen row of its table, and phrases from afar that were called into it. */
  let current = work.place.current, row = null, called = new Set();
  const keys = () => work.derived.graph.map((node) => node.key);
  const event = () => work.marks.events[current];
  let known = {};
  function rows() {
    const state = [work.revision, current, ...called].join();
    if (known.state !== state) known = { state, rows: event() ? candidatesOf(work, view, current, called) : [] };
    return known.rows;
  }
  const chosen = () => rows().find((own) => own.key === row);
  const phrase = () => work.marks.phrases[row];
  /** The marked span that is selected, with its layer and key. */
  const marked = () => {
    if (phrase()) return { ...phrase(), layer: "phrases", key: row };
    const selected = selection.span && keyOf(selection.span);
    const key = [current, selected].find((own) => work.marks.events[own] && keyOf(work.marks.events[own]) === selected);
    return key && { ...work.marks.events[key], layer: "events", key };
  };
  const bare = () => selection.span && !marked();

  const selection = new Selection(view, commands, {
    lines: false,
    home: event,
    moved: () => (row = keyOf(selection.span) in work.marks.phrases ? keyOf(selection.span) : null),
    clicked(under) {
      const now = marked() && (marked().layer === "events" ? `e${marked().key}` : row);
      const next = under[under.indexOf(now) + 1];
      if (next?.startsWith("e")) goTo(next.slice(1), false);
      else if (next) choose(next);
      return Boolean(next);
    },
  });

  function choose(key) {
    [row, selection.span] = [key, work.marks.phrases[key]];
    if (phrase()) called.add(key);
  }

  /** Unless `toRow`, the event's own words are selected. */
  function goTo(key, toRow = true) {
    [current, row, called] = [key, null, new Set()];
    selection.span = event();
    if (toRow && rows().length) choose(rows()[0].key);
  }

  /** Put the chosen row in a slot, or else the selected words. Keys go on to the next row. */
  async function place(slot, onward) {
    if (row) called.add(row);
    const following = onward && chosen() && rows()[rows().findIndex((own) => own.key === row) + 1];
    if (row) await work.act("place", { candidate: row, event: current, slot });
    else await addPhrase({ event: current, slot });
    if (following) choose(following.key);
  }

  async function addPhrase(more) {
    const { span } = selection;
    await work.act("add_phrase", { ...span, ...more });
    choose(keyOf(span));
  }

  const slots = () => slotsOf(work.marks, current);
  const act = (action, fields) => work.act(action, { event: current, ...fields });
  const command = (pressed, label, run, when, more) => commands.add({ keys: pressed, label, run, when, edits: true, ...more });
  const looking = { edits: false };
  const placeable = () => event() && (row || bare());
  const tie = (relation) => work.act("tie", { phrase: row, relation: phrase().relation === relation ? "identity" : relation });
  const step = (by) => goTo(keys()[keys().indexOf(current) + by]);
  const kind = (key, label, own) => command([key], label, () => act("classify", { kind: own }), event);
  const c = {
    next: command(["J"], "Go to the next event", () => step(1), () => current !== keys().at(-1), looking),
    previous: command(["K"], "Go to the previous event", () => step(-1), () => current !== keys()[0], looking),
  };
  command(["↑", "↓"], "Choose a row of the table", (key) => {
    const place = rows().findIndex((own) => own.key === row);
    choose(rows()[clamp(place < 0 ? 0 : place + (key === "↓" ? 1 : -1), 0, rows().length - 1)].key);
  }, () => rows().length, looking);
  command([..."123456789"], "Make the row, or the selected words, this input", (key) => place(`in${Math.min(key, slots().inputs.length)}`, true), placeable, { shown: ["1–9"] });
  command(["N"], "Make it a new input", () => place(slots().inputs.at(-1), true), placeable);
  command(["R"], "Make it the result, or a separation's next result", () => {
    const { outputs } = slots();
    return place(outputs[(outputs.indexOf(chosen()?.slot) + 1) % outputs.length], outputs.length === 1);
  }, () => placeable() && !chosen()?.result);
  command(["L"], "Leave it for later", () => place("later", true), chosen);
  command(["D"], "Discard it", () => place("discard", true), chosen);
  command([",", "."], "Move it one column to the left or right", (key) => {
    const all = ["later", "discard", ...slots().inputs, ...(chosen().result ? [] : slots().outputs)];
    return place(all[clamp(all.indexOf(chosen().slot) + (key === "." ? 1 : -1), 0, all.length - 1)]);
  }, chosen);
  command(["T"], "Tick it as a part", () => tie("meronymy"), phrase);
  command(["Y"], "Tick it as a container", () => tie("metonymy"), phrase);
  Object.assign(c, {
    changes: kind("X", "The event changes its input", "transformation"),
    moves: kind("V", "The event only moves its input", "change of location"),
    light: kind("G", "The event is light", "light"),
    separation: command(["S"], "Switch separation on or off", () => act("separate", { results: event().results > 1 ? 1 : 2 }), event),
    more: command(["Shift+S"], "Give the event one more result", () => act("separate", { results: event().results + 1 }), event),
    unnamed: command(["Z"], "Add or remove an input that the text never names", () => {
      const [slot] = event().unnamed;
      return act("imply", { slot: slot ?? slots().inputs.at(-1), on: !slot });
    }, event),
    earlier: command(["Shift+K"], "Move the event earlier in the process", () => act("move", { later: false }), () => current !== keys()[0]),
    later: command(["Shift+J"], "Move the event later in the process", () => act("move", { later: true }), () => current !== keys().at(-1)),
  });
  const addEvent = command(["E"], "Mark the selection as an event", async () => {
    const { span } = selection;
    await work.act("add_event", span);
    goTo(keyOf(span), false);
  }, () => selection.span && !(keyOf(selection.span) in work.marks.events));
  const markPhrase = command(["M"], "Mark the selection as a phrase", () => addPhrase(), () => selection.span && !phrase());
  const remove = command(["Del"], "Remove the selected event or phrase", () => work.act("remove", { layer: marked().layer, key: marked().key }), marked);
  command(["Enter"], "Go to the selected event", () => goTo(marked().key), () => marked()?.layer === "events", looking);
  command(["H"], "Select the event's own words", () => goTo(current, false), event, looking);
  const menders = mending(view, commands, marked, async (span) => {
    const { layer, key } = marked();
    await work.act("resize", { layer, key, ...span });
    if (layer === "events") goTo(keyOf(span), false);
    else choose(keyOf(span));
  });

  let position = 0, begun = false;
  function update(patch) {
    if (!event()) current = keys()[Math.min(position, keys().length - 1)];
    // An undo shows the event whose table it changed.
    const touched = [...Object.keys(patch.events ?? {}), ...["phrases", "results"].flatMap((layer) => Object.values(patch[layer] ?? {}).map((own) => own?.event))];
    const elsewhere = /^(Undone|Redone)/.test(work.what) && !touched.includes(current) && touched.find((key) => work.marks.events[key]);
    if (elsewhere || !begun) goTo(elsewhere || current);
    if (row && !phrase() && !chosen()) row = null;
    begun = true;
    graph.update();
  }

  function render() {
    position = Math.max(0, keys().indexOf(current));
    view.paint(spansOf(work.marks, current));
    view.lightKeys("active", marked() ? [marked().layer === "events" ? `e${marked().key}` : row] : []);
    view.lightWords("selected", bare() ? [selection.span] : []);
    view.lightWords("commented", work.comments.filter((comment) => comment.quoted));
    view.follow(bare() ? view.spanOf(selection.focus, selection.focus) : event());
    fill(toolbar, commands.button(addEvent, "Event"), commands.button(markPhrase, "Phrase"), menders(), commands.button(remove, "Remove", { hint: false }));
    const onRow = (then) => (key, value) => commands.run(() => (choose(key), work.editable && then(value)));
    eventTable(panel, work, commands, c, { current, rows: rows(), row, choose: onRow(() => {}), place: onRow(place), tie: onRow(tie) });
    graph.render(current);
    work.place = { current };
  }

  return {
    element: h("main.process", h("section.pane", toolbar, view.element), panel, graph.element),
    update,
    render,
    span: () => selection.span ?? event(),
    show: (span) => commands.run(() => ([selection.span, row] = [span, null])),
  };
}
