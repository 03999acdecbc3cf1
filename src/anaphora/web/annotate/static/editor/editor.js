// Opens a document in the editor of the project's task.

import { get } from "../api.js";
import { h } from "../dom.js";
import * as chains from "./chains.js";
import { frame } from "./frame.js";
import * as pairs from "./pairs.js";
import * as process from "./process.js";
import { Work } from "./work.js";

/** Each has `build`, for the frame, and `spansOf(marks)`, for the text. */
export const KINDS = { chains, process, pairs };

export async function editor(project, id, version, signal) {
  const work = new Work(project, id, version, await get(`documents/${id}/${version}`));
  const back = () => version === "gold" && h("a.button", { href: `#/document/${id}/compare` }, "Side by side");
  return frame(work, signal, (...given) => ({ ...KINDS[project.task].build(...given), extras: back }));
}
