// The editor of coreference chains.

import { clamp, fill, h } from "../dom.js";
import { ChainList, colourOf } from "./chain-list.js";
import { Selection, mending } from "./selection.js";
import { TextView } from "./text.js";
import { inTextOrder, keyOf, listOf } from "./work.js";

const DIGITS = [..."0123456789"];

export function spansOf(marks) {
  const mentions = listOf(marks.mentions);
  const chains = Map.groupBy(mentions, (mention) => mention.chain);
  return mentions.map((own) => ({ ...own, ...(chains.get(own.chain).length > 1 ? { classes: colourOf(own.chain), tag: own.chain } : { classes: "alone" }) }));
}

export function build(work, commands) {
  const view = new TextView(work);
  const toolbar = h(".toolbar");
  let mentions = [], chains = new Map();
  let active = work.place.active;
  /** While a chain is being chosen: { merging, target (a mention), typed (a chain's number so far) }. */
  let picking = null;
  const mention = () => mentions.find((own) => own.key === active);
  const idle = () => !picking;

  const selection = new Selection(view, commands, {
    when: idle,
    moved: () => ([active, picking] = [keyOf(selection.span), null]),
    clicked(keys) {
      if (picking) return keys.length ? pick(work.marks.mentions[keys[0]].chain).then(() => true) : true;
      // Clicking again goes to the mention around this one, and then to the bare word.
      const next = keys[keys.indexOf(active) + 1];
      if (next) activate(next);
      return Boolean(next);
    },
  });
  selection.span = work.place.span;
  const list = new ChainList(work, {
    choose: (key) => commands.run(() => (picking ? pick(work.marks.mentions[key].chain) : activate(key))),
  });

  function activate(key) {
    [active, selection.span] = [key, work.marks.mentions[key]];
  }

  /** The mention `step` places from a span, which may be no mention itself. */
  function neighbour(span, step) {
    if (!span) return mentions[0];
    const own = mentions.findIndex((other) => other.key === span.key);
    const following = own < 0 ? mentions.filter((other) => inTextOrder(other, span) < 0).length : own;
    return mentions[clamp(following + (own < 0 && step > 0 ? 0 : step), 0, mentions.length - 1)];
  }

  function startPicking(merging, typed = "") {
    const others = mentions.filter((other) => other.chain !== mention()?.chain);
    const from = mention() ?? selection.span;
    picking = { merging, typed: "", target: others.findLast((other) => inTextOrder(other, from) < 0) ?? others[0] };
    if (typed) type(typed);
  }

  function type(digit) {
    picking.typed = chains.has(Number(picking.typed + digit)) || [...chains.keys()].some((n) => `${n}`.startsWith(picking.typed + digit)) ? picking.typed + digit : digit;
    picking.target = chains.get(Number(picking.typed))?.[0];
  }

  async function pick(chain) {
    const [{ merging }, own, span] = [picking, mention(), selection.span];
    picking = null;
    if (merging) await work.act("merge", { chain: own.chain, into: chain });
    else if (own) await work.act("link", { mention: own.key, chain });
    else await add(span, { chain });
  }

  async function add(span, more) {
    await work.act("add", { ...span, ...more });
    activate(keyOf({ ...span, ...more }));
  }

  const command = (keys, label, run, when, edits = true) => commands.add({ keys, label, run, edits, when: () => idle() && when() });
  const chain = () => chains.get(mention()?.chain) ?? [];
  const linkable = () => selection.span && mentions.length > chain().length;
  command(["J", "K"], "Go to the next or previous mention", (key) => activate(neighbour(mention() ?? selection.span, key === "J" ? 1 : -1).key), () => mentions.length, false);
  command(["Shift+J", "Shift+K"], "Go along the chain", (key) => activate(chain().at((chain().indexOf(mention()) + (key === "Shift+J" ? 1 : -1)) % chain().length).key), mention, false);
  const mark = command(["M"], "Mark the selection as a mention", () => add(selection.span), () => selection.span && !mention());
  const link = command(["L"], "Link to a chain", () => startPicking(false), linkable);
  Object.assign(command(DIGITS, "Link to the chain of this number, with Enter", (key) => startPicking(false, key), linkable), { shown: ["0–9"] });
  const merge = command(["G"], "Merge this chain into another", () => startPicking(true), () => mention() && linkable());
  const split = command(["S"], "Split this mention off", () => work.act("split", { mention: active }), () => chain().length > 1);
  const onward = command(["Shift+S"], "Split the chain from here on", () => work.act("split", { mention: active, onward: true }), () => chain().indexOf(mention()) > 0);
  const subject = command(["Z"], "Insert a dropped subject at the selected verb", async () => {
    const [verb] = view.covering(selection.span);
    await add(view.spanOf(verb, verb), { hidden: true });
    if (linkable()) startPicking(false);
  }, () => selection.span && !mention()?.hidden);
  const remove = command(["Del"], "Remove the mention", () => work.act("remove", { mention: active }), mention);
  const menders = mending(view, commands, () => idle() && mention(), async (span) => {
    await work.act("resize", { mention: active, ...span });
    activate(keyOf(span));
  });

  const whilePicking = (keys, run, when = () => true) => commands.add({ keys, run, when: () => picking && when() });
  const aim = (target) => Object.assign(picking, { target, typed: "" });
  whilePicking(["←", "K", "→", "J"], (key) => aim(neighbour(picking.target ?? selection.span, "→J".includes(key) ? 1 : -1)));
  whilePicking(["↑", "↓"], (key) => aim(list.next(picking.target?.chain, key === "↓" ? 1 : -1) ?? picking.target));
  whilePicking(DIGITS, type);
  const confirm = whilePicking(["Enter"], () => pick(picking.target.chain), () => picking.target);
  const cancel = whilePicking(["Esc"], () => (picking = null));
  command(["Esc"], "Clear the selection", () => (active = selection.span = null), () => true, false);

  function update() {
    mentions = listOf(work.marks.mentions);
    chains = Map.groupBy(mentions, (own) => own.chain);
    picking = null;
    if (!mention()) active = selection.span && keyOf(selection.span);
    view.paint(spansOf(work.marks));
    list.update(chains);
  }

  function render() {
    const button = commands.button.bind(commands);
    const shown = picking ? picking.target?.chain : mention()?.chain;
    view.lightKeys("active", [active]);
    view.lightKeys("target", [picking?.target?.key]);
    view.lightKeys("lit", (chains.get(shown) ?? []).map((own) => own.key));
    view.lightWords("selected", selection.span && !mention() ? [selection.span] : []);
    view.lightWords("commented", work.comments.filter((comment) => comment.quoted));
    view.element.classList.toggle("picking", Boolean(picking));
    view.follow(picking ? picking.target : selection.span && view.spanOf(selection.focus, selection.focus));
    list.render(shown, picking ? picking.target?.key : active, !picking);
    toolbar.classList.toggle("asking", Boolean(picking));
    fill(toolbar, picking
      ? [h("strong.clipped", `${picking.merging ? "Merge the chain of" : "Link"} “${work.wordsOf(mention() ?? selection.span)}” with…`),
        h("span.faint.clipped", "Click a mention or a chain, use the arrows, or type a number"), h(".spacer"),
        button(confirm, h("span.clipped", picking.target ? work.wordsOf(picking.target) : `No chain ${picking.typed}`), { class: "primary" }), button(cancel, "Cancel")]
      : [button(mark, "Mention"), button(link, "Link"), button(merge, "Merge"), button(split, "Split off"), button(onward, "Split from here"),
        button(subject, "∅ Subject"), h(".divider"), menders(), button(remove, "Remove", { hint: false })]);
    work.place = { active, span: selection.span };
  }

  return {
    element: h("main.chains", h("section.pane", toolbar, view.element), list.element),
    update,
    render,
    span: () => selection.span,
    show: (span) => commands.run(() => ([selection.span, active] = [span, keyOf(span)])),
  };
}
