// The list of documents: one's own or, for a manager, all.

import { get, go, post, refresh } from "../api.js";
import { capital, counted, fill, h, meter } from "../dom.js";
import { ask, dialog } from "../forms.js";
import { importDialog } from "./importing.js";

const STATES = { new: ["○", "Not begun"], begun: ["◐", "Begun"], finished: ["✓", "Finished"] };
const AT_ONCE = 200;

const chip = (state, label = STATES[state][1]) =>
  h("span.state", { class: state, title: STATES[state][1] }, `${STATES[state][0]} `, label);

export const stateOf = (doc, person) => (Object.hasOwn(doc.people, person.name) ? doc.people[person.name] : null);
export const unfinished = (docs, me) => docs.filter((doc) => ["new", "begun"].includes(stateOf(doc, me)));

export async function adjudicate(id) {
  try {
    await post(`documents/${id}/adjudicate`);
    go(`#/document/${id}/compare`);
  } catch (error) {
    dialog("It can't be adjudicated yet", h("p", capital(error.message), "."));
  }
}

export async function documents(project) {
  const { documents: docs } = await get("documents");
  const { me } = project;
  const own = docs.filter((doc) => stateOf(doc, me));
  const left = unfinished(docs, me);
  const next = left.find((doc) => stateOf(doc, me) === "begun") ?? left[0];
  const importing = me.manages && h("button", { class: !docs.length && "primary", onclick: () => importDialog(project) }, "Import…");
  const body = h("tbody");
  const more = h("p.faint");
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the documents", oninput: list });

  function list() {
    const words = search.value.toLowerCase();
    const found = docs.filter((doc) => `${doc.name} ${doc.opening}`.toLowerCase().includes(words));
    // In a long list, what is left to do comes first.
    const done = (doc) => docs.length > AT_ONCE && stateOf(doc, me) === "finished" && !["new", "begun"].includes(doc.gold);
    fill(body, found.toSorted((a, b) => done(a) - done(b)).slice(0, AT_ONCE).map((doc) => row(project, doc)));
    fill(more, found.length > AT_ONCE && `The first ${AT_ONCE} of ${counted(found.length, "document")}. Search for the others.`);
  }
  list();

  const table = h("table.list",
    h("thead", h("tr", h("th", "Document"), h("th.number", "Words"), h("th", project.logins && me.manages ? "Annotators" : "State"),
      project.logins && h("th", "Gold version"), me.manages && h("th"))), body);
  const empty = h(".empty", h("h3", me.manages ? "No documents yet" : "Nothing is assigned to you yet"),
    me.manages && [h("p.faint", "Drop files here, or import them or paste a text."), importing]);
  const drop = (event) => {
    event.preventDefault();
    if (event.type === "drop" && event.dataTransfer.files.length) importDialog(project, event.dataTransfer.files);
  };
  return [
    h("header", h("h2", "Documents"),
      own.length > 0 && h("span.faint.tally", meter(own.length - left.length, own.length), `You have finished ${own.length - left.length} of ${own.length}`),
      h(".spacer"), docs.length > 8 && search, docs.length > 0 && importing,
      next && h("a.button.primary", { href: `#/document/${next.id}`, autofocus: true }, stateOf(next, me) === "new" ? "Annotate the next" : "Continue")),
    h(".card", me.manages ? { ondragover: drop, ondrop: drop } : {}, docs.length ? table : empty),
    more,
  ];
}

function row(project, doc) {
  const { me } = project;
  const flags = Object.values(doc.flags).reduce((sum, count) => sum + count, 0);
  const href = stateOf(doc, me) ? `#/document/${doc.id}` : doc.gold && doc.gold !== "new" && `#/document/${doc.id}/compare`;
  const named = project.logins && me.manages;
  return h("tr",
    h("td.title", h(href ? "a" : "strong", { href }, doc.name), flags > 0 && h("span.flagged", `⚑ ${counted(flags, "flag")}`), h("span.faint.opening", doc.opening)),
    h("td.number.faint", doc.words.toLocaleString("en")),
    h("td", h(".states", Object.entries(doc.people).map(([name, state]) => chip(state, named ? name : undefined)))),
    project.logins && h("td", gold(me, doc)),
    me.manages && h("td.number", h("button.quiet", { "aria-label": `Remove ${doc.name}`, title: "Remove", onclick: () => remove(doc) }, "✕")));
}

function gold(me, doc) {
  if (doc.gold === "new") return h("button", { onclick: () => adjudicate(doc.id) }, "Adjudicate");
  if (!doc.gold) return h("span.faint", "–");
  const state = chip(doc.gold, doc.gold === "finished" ? "Adjudicated" : "In adjudication");
  return me.manages || doc.gold === "finished" ? h("a", { href: `#/document/${doc.id}/compare` }, state) : state;
}

function remove(doc) {
  const warning = h("p", `This removes ${doc.name} from the project, with all work on it. It can't be undone.`);
  ask("Remove this document?", warning, "Remove", () => post(`documents/${doc.id}/remove`).then(refresh));
}
