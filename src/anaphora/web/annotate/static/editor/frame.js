// What surrounds every editor: the bar with undo, comments and Finish, and the line that says what was saved.

import { Refusal, get, go, refresh } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { ask, dialog } from "../forms.js";
import { showGuide } from "../guide.js";
import { unfinished } from "../pages/documents.js";
import { Commands } from "./commands.js";
import { showComments } from "./comments.js";

/**
 * `build(work, commands)` adds its own commands and gives { element, update, render }, and maybe
 * `span` (what a comment would be on), `show` (go to a span) and `extras` (for the bar).
 * `update` follows a change of the marks, and `render` any command.
 */
export function frame(work, signal, build) {
  const [bar, said, saved] = [h("header.bar"), h("span.said", { role: "status" }), h("span.saved", "✓ Saved")];
  const footer = h("footer.status", said, saved);
  const commands = new Commands(work, signal, { after: render, failed, busy: (busy) => (element.ariaBusy = busy) });
  const body = build(work, commands);
  const add = (key, label, run, more) => commands.add({ keys: [key].flat(), label, run, ...more });
  const comments = (flag) => showComments(work, { span: body.span?.(), flag, show: body.show, changed: render });
  const mayChange = work.version === "mine" || work.project.me.manages;

  const undo = add("Ctrl+Z", "Undo", () => work.act("undo"), { edits: true, when: () => work.undo });
  const redo = add(["Ctrl+Shift+Z", "Ctrl+Y"], "Redo", () => work.act("redo"), { edits: true, when: () => work.redo });
  const comment = add("C", "Comment", () => comments(false), { when: () => mayChange });
  const flag = add("F", "Flag", () => comments(true), { when: () => mayChange });
  const finish = add("Ctrl+Enter", "Finish or reopen", () => (work.finished ? work.act("reopen") : confirmFinish(work, commands)),
    { when: () => mayChange && !work.locked });
  const guide = add("?", "Guide", () => showGuide(work.project.task, commands.all));
  add("Shift+Esc", "Back to the documents", () => go("#/documents"));

  function render() {
    body.render();
    const quiet = { class: "quiet", hint: false };
    const flags = work.comments.filter((own) => own.flag).length;
    const count = (number) => number > 0 && h("span.count", number);
    const state = work.locked ? "In adjudication, read only" : work.finished && "✓ Finished";
    fill(bar,
      h("a.button.quiet", { href: "#/documents" }, "← Documents"), h("h1", work.name),
      work.version === "gold" && h("span.badge", "Gold version"), state && h("span.badge.done", state), h(".spacer"),
      body.extras?.(),
      commands.button(undo, "↶ Undo", { ...quiet, title: `Undo (Ctrl+Z)\n${work.undo ?? ""}` }),
      commands.button(redo, "↷ Redo", { ...quiet, title: `Redo (Ctrl+Shift+Z)\n${work.redo ?? ""}` }), h(".divider"),
      commands.button(comment, ["Comment", count(work.comments.length - flags)], quiet),
      commands.button(flag, ["⚑ Flag", count(flags)], quiet),
      commands.button(guide, "Guide", { class: "quiet" }),
      commands.button(finish, work.finished ? "Reopen" : "Finish", { class: !work.finished && "primary", hint: false }));
  }

  function say(message, state, bad = false) {
    fill(said, message);
    fill(saved, state);
    footer.classList.toggle("bad", bad);
  }

  function failed(error) {
    say(`${capital(error.message)}.`, "✕ Not saved", true);
    if (!(error instanceof Refusal)) reportError(error);
    if (error.status !== 409) return;
    const reload = h("button.primary", { onclick: () => conflict.close() }, "Load the newer version");
    const conflict = dialog("This document has changed", [h("p", capital(error.message), ". Nothing was overwritten."), h(".actions", reload)]);
    conflict.addEventListener("close", refresh);
  }

  work.onsending = () => fill(saved, "Saving…");
  work.onchange = (patch) => {
    say(work.what, "✓ Saved");
    body.update(patch);
  };
  const element = h(".editor", bar, body.element, footer);
  // A click leaves the keyboard with the editor, or the next Enter would press the button again.
  element.onmousedown = (event) => event.target.closest("button, label, input") && event.preventDefault();
  const shown = () => {
    body.update({});
    render();
  };
  say(work.editable ? "Press ? for the guide and the keys." : "", "✓ Saved");
  return { element, title: work.name, shown };
}

async function confirmFinish(work, commands) {
  const doubts = work.version === "gold" && work.differences?.some((own) => !own.settled) ? [] : work.derived.doubts;
  if (!doubts.length) return finishAndGoOn(work);
  const list = h("ul.problems.scroll", doubts.map((doubt) => h("li", doubt.text)));
  ask("Finish with these left?", list, "Finish anyway", () => void commands.run(() => finishAndGoOn(work)));
}

async function finishAndGoOn(work) {
  await work.act("finish");
  const left = work.version === "mine" ? unfinished((await get("documents")).documents, work.project.me) : [];
  const next = left.find((doc) => doc.id > work.id) ?? left[0];
  go(next ? `#/document/${next.id}` : "#/documents");
}
