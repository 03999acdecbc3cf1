// People, their roles, and how many of them annotate each document.

import { post, refresh } from "../api.js";
import { fill, h } from "../dom.js";
import { ask, field, form, tick } from "../forms.js";
import { password } from "./login.js";

const nameField = (label) => field(label, h("input", { name: "name", required: true, maxlength: 60, autocomplete: "off" }));
const annotating = (checked) => tick("Annotates", { name: "annotates", checked }, "Gets a share of the documents.");
const managing = (checked) => tick("Manages", { name: "manages", checked }, "Imports, adjudicates and exports, and changes settings and people.");
const add = (values) => post("people", values).then(refresh);

export function team(project) {
  if (!project.logins) {
    const content = [
      h("p", "You work alone, without a login. To work with others, first give yourself a name and a password. Your work so far stays yours, and you manage the project."),
      h(".pair", nameField("Your name"), field("Password", password("password"), "At least 8 characters.")),
      annotating(true),
    ];
    return [h("header", h("h2", "Team")), h(".card.padded", form(content, "Turn logins on", add))];
  }
  const adding = () =>
    ask("Add a person", [nameField("Name"), field("Password", password("password"), "At least 8 characters. They can change it."), annotating(true), managing(false)], "Add", add);
  const saved = h("span.faint", { role: "status" });
  const number = h("input", { name: "count", type: "number", min: 1, max: 20, required: true, value: project.settings.people_per_document });
  const sharing = field("People for each document", number, "Two or more gives agreement and adjudication. Documents that nobody has opened are dealt out anew, evenly.");
  return [
    h("header", h("h2", "Team"), h(".spacer"), h("button.primary", { onclick: adding }, "Add a person…")),
    h(".card", h("table.list", h("tbody", project.people.map(row)))),
    h(".card.padded", form(sharing, "Assign", async ({ count }) => {
      await post("settings", { people_per_document: Number(count) });
      fill(saved, "✓ Assigned");
    }, saved)),
    h("p.faint", "To let other machines in, start the app with ", h("code", "--host 0.0.0.0"), "."),
  ];
}

function row(person) {
  const roles = [person.annotates && "annotates", person.manages && "manages"].filter(Boolean);
  const content = () => [
    annotating(person.annotates), managing(person.manages),
    h("p.faint", "With neither, they can't log in. Their finished work stays, and the rest goes to others."),
    field("New password", password("password", "new-password", false), "Leave it empty to keep the present one."),
  ];
  const change = (values) => post("people/change", { ...values, name: person.name, password: values.password || null }).then(refresh);
  return h("tr", h("td.title", h("strong", person.name)), h("td.faint", roles.join(" and ") || "has left"),
    h("td.number", h("button", { "aria-label": `Change ${person.name}`, onclick: () => ask(person.name, content(), "Save", change) }, "Change…")));
}
