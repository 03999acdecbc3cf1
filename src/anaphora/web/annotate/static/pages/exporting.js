// Downloading the finished documents, and the commands that train on them.

import { post } from "../api.js";
import { counted, fill, h } from "../dom.js";
import { field, form, select } from "../forms.js";

const FORMATS = {
  json: "JSON, which keeps everything",
  conllu: "CoNLL-U (CorefUD)",
  conll2012: "CoNLL-2012",
  semeval: "SemEval-2010",
  jsonlines: "jsonlines (e2e-coref)",
  fastcoref: "fastcoref",
  brat: "brat, zipped",
  cutl: "CUTL CSV",
};
// What to train, what to run, and how to score it.
const COMMANDS = { chains: ["coref", "resolve", ""], process: ["trace", "trace", " --task trace"], pairs: ["relate", "relate", " --task relate"] };

function download(name, content) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function exporting(project) {
  const outcome = h("div", { role: "status" });
  const whose = [["", "The gold version, else the first finished"], ...project.people.map(({ name }) => [name, `Only ${name}'s`])];
  const content = h(".pair",
    field("Format", select("format", project.writable.map((name) => [name, FORMATS[name]]))),
    project.logins && field("Whose work", select("annotator", whose)));
  async function submit({ format, annotator }) {
    fill(outcome);
    const file = await post("export", { format, annotator: annotator || null });
    download(file.name, file.content);
    fill(outcome, h("p", `✓ ${file.name} has ${counted(file.documents, "document")}.`), file.notes.map((note) => h("p.notice", note, ".")));
  }
  const [model, run, task] = COMMANDS[project.task];
  const folder = /^[\w./-]+$/.test(project.folder) ? project.folder : `"${project.folder}"`;
  return [
    h("header", h("h2", "Export")),
    h(".card.padded", h("h3", "Download the finished documents"), form(content, "Download", submit), outcome),
    h(".card.padded", h("h3", "Train on them"),
      h("p", "Commands read the project's folder itself. This fine-tunes the model that comes with anaphora:"),
      h("pre", `anaphora train ${model} ${folder} -o my-model`),
      h("p", "To see the gain, score both models on documents that you didn't train on, such as those of a second, blind project:"),
      h("pre", [`anaphora ${run} held-out -o before.json`, `anaphora ${run} held-out --model my-model -o after.json`,
        `anaphora score${task} held-out before.json`, `anaphora score${task} held-out after.json`].join("\n")),
      h("p", "Then name the new model in ", h("a", { href: "#/settings" }, "Settings"), ", and it makes the next suggestions.")),
  ];
}
