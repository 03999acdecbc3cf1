// The dialog that takes files or pasted text.

import { get, post, refresh } from "../api.js";
import { counted, h } from "../dom.js";
import { ask, dialog, field, select, tick } from "../forms.js";

const MOST_BYTES = 50e6;

const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, reader.result.split("base64,")[1] ?? ""]);
    reader.onerror = () => reject(new Error(`${file.name} can't be read; if it is a folder, choose the files in it`));
    reader.readAsDataURL(file);
  });

/** Says nothing if all went in, since the list then shows it. */
export function reportImport({ added, known, errors }) {
  if (!known && !errors.length) return;
  dialog(`Imported ${counted(added, "document")}`, [
    known > 0 && h("p", `The project had ${counted(known, "document")} already.`),
    errors.length > 0 && [h("p", "These were left out:"), h("ul.problems.scroll", errors.slice(0, 100).map((line) => h("li", line)))],
  ]);
}

/** `dropped` are files that were dragged onto the page. */
export async function importDialog(project, dropped) {
  const own = (await get("folder")).files;
  const chooser = h("input", { type: "file", name: "files", multiple: true });
  if (dropped) chooser.files = dropped;
  const content = [
    field("Files", chooser, "Plain text, Markdown, tables or an annotated corpus. You can also drop them on the list."),
    h(".pair",
      field("Format", select("format", [["", "By extension"], ...project.readable.map((name) => [name, name])], "")),
      field("Text column of a table", h("input", { name: "column", placeholder: "text" }))),
    field("Or paste a text", h("textarea", { name: "text", rows: 5 })),
    field("Its name", h("input", { name: "name", placeholder: "text" })),
    own.length > 0 && tick(`Look for new documents in the project's folder (${counted(own.length, "file")})`, { name: "folder" }),
  ];
  ask("Import documents", content, "Import", async ({ files, format, column, text, name, folder = false }) => {
    if (!files.length && !text.trim() && !folder) throw new Error("choose files, or paste a text");
    if ([...files].reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error("the files are over 50 MB; choose fewer, or use anaphora project import");
    }
    const outcome = await post("import", {
      files: Object.fromEntries(await Promise.all([...files].map(encoded))),
      texts: text.trim() ? { [name]: text } : {},
      format: format || null,
      column: column || null,
      folder,
    });
    if (!outcome.added && outcome.errors.length === 1) throw new Error(outcome.errors[0]);
    refresh();
    reportImport(outcome);
  });
}
