// A new project's first page, and the settings.

import { get, go, post } from "../api.js";
import { counted, fill, h } from "../dom.js";
import { field, form, select, tick } from "../forms.js";
import { reportImport } from "./importing.js";

export const TASKS = {
  chains: { name: "Chains", about: "Which phrases refer to the same thing, in English, Spanish or Catalan.", example: "[Mara]₁ sold [her]₁ boat." },
  process: { name: "Process graphs", about: "What goes into each step of a recipe or a protocol, and what comes out.", example: "flour + water → mix → dough" },
  pairs: { name: "Graded pairs", about: "How near two phrases are to being the same, on a scale of five.", example: "[the apples] … [the juice]" },
};

const taskCards = (chosen) =>
  h(".choices", { role: "radiogroup", "aria-label": "Task" }, Object.entries(TASKS).map(([value, { name, about, example }]) =>
    h("label.choice", h("input", { type: "radio", name: "task", value, checked: value === chosen }),
      h("strong", name), h("span.faint", about), h("span.example", example))));

const suggesting = (checked) =>
  tick("Start from suggestions", { name: "suggest", checked },
    "The model marks each document first, unless it was imported with annotations, and you correct. Turn this off to annotate blind.");

export async function welcome(project) {
  const { files } = await get("folder");
  const names = files.slice(0, 5).join(", ") + (files.length > 5 ? "…" : "");
  const content = [
    taskCards("chains"),
    suggesting(!project.settings.blind),
    files.length > 0 && tick(`Import the ${counted(files.length, "file")} in this folder`, { name: "folder", checked: true }, names),
  ];
  async function start({ task, suggest, folder }) {
    await post("settings", { task, blind: !suggest });
    if (folder) reportImport(await post("import", { folder }));
    go(location.hash);
  }
  return h("main.centre", h(".card.broad",
    h("img", { src: "icon.svg", alt: "anaphora", width: 32, height: 32 }),
    h("h1", `What will you mark in ${project.name}?`),
    form(content, "Start", start)));
}

export function settings(project) {
  const now = project.settings;
  const languages = [["", "Detect it"], ["en", "English"], ["es", "Spanish"], ["ca", "Catalan"]];
  const saved = h("span.faint", { role: "status" });
  const content = [
    taskCards(now.task),
    h("p.faint", "The task is fixed once work has begun. The rest applies to documents that nobody has changed yet."),
    suggesting(!now.blind),
    field("Model", h("input", { name: "model", value: now.model ?? "", placeholder: "The one that comes with anaphora" }),
      "Or a folder that anaphora train wrote, so that the suggestions improve with your corrections."),
    field("Language", select("lang", languages, now.lang ?? "")),
  ];
  async function save({ task, suggest, model, lang }) {
    fill(saved);
    await post("settings", { task, blind: !suggest, model: model.trim(), lang: lang || null });
    fill(saved, "✓ Saved");
    if (task !== now.task) go("#/documents");
  }
  return [h("header", h("h2", "Settings")), h(".card.padded", form(content, "Save", save, saved))];
}
