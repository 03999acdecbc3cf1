// How far the work is, how well people agree, and what they have flagged.

import { get, post, refresh } from "../api.js";
import { capital, counted, h, meter } from "../dom.js";
import { commentItem } from "../editor/comments.js";
import { stateOf } from "./documents.js";

const section = (title, note, content) => h("section.card", h("header", h("h3", title), h("span.faint", note)), content);
const figure = (value, digits) => h("td.number", value === null ? "–" : value.toFixed(digits));

export async function progress(project) {
  const [{ documents: docs }, { agreement, comments }] = await Promise.all([get("documents"), get("progress")]);
  const count = (test) => docs.filter(test).length;
  const tiles = {
    Documents: docs.length,
    Annotated: count((doc) => doc.gold),
    ...(project.logins && {
      "To adjudicate": count((doc) => doc.gold && doc.gold !== "finished"),
      Adjudicated: count((doc) => doc.gold === "finished"),
    }),
    Flagged: count((doc) => Object.keys(doc.flags).length),
  };
  const item = (comment) => commentItem(comment, { titled: true, remove: () => post(`comments/${comment.id}/remove`).then(refresh) });
  return [
    h("header", h("h2", "Progress")),
    h(".tiles", Object.entries(tiles).map(([name, value]) => h(".card", h("strong", value.toLocaleString("en")), h("span.faint", name)))),
    section("People", "", peopleTable(project.people, docs)),
    section("Agreement", "Pairwise F1 from 0 to 100, over the documents that both have finished, before adjudication",
      agreement.length ? agreementTable(agreement) : h("p.faint.padded", "It shows when two people have finished the same document.")),
    section("Flags and comments", "", comments.length ? h("ul.comments.padded", comments.map(item)) : h("p.faint.padded", "There are none.")),
  ];
}

function peopleTable(people, docs) {
  const row = (person) => {
    const own = docs.filter((doc) => stateOf(doc, person));
    const done = own.filter((doc) => stateOf(doc, person) === "finished");
    return own.length > 0 && h("tr", h("td.title", h("strong", person.name)),
      h("td", h("span.tally", meter(done.length, own.length), `${done.length} of ${own.length} finished`)),
      h("td.number.faint", counted(done.reduce((sum, doc) => sum + doc.words, 0), "word")));
  };
  return h("table.list", h("tbody", people.map(row)));
}

function agreementTable(rows) {
  const names = Object.keys(rows[0].f1);
  const graded = rows.some((row) => row.kappa !== null);
  return h(".sideways", h("table.list.agreement",
    h("thead", h("tr", h("th", "People"), ["documents", ...names].map((name) => h("th.number", capital(name))), graded && h("th.number", "Cohen's κ"))),
    h("tbody", rows.map((row) => h("tr", h("td", h("strong", row.people.join(" and "))), figure(row.documents, 0),
      names.map((name) => figure(row.f1[name], 1)), graded && figure(row.kappa, 2))))));
}
