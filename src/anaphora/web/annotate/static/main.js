// Which page the address names, and the bar above the project's own pages.

import { get, post, refresh } from "./api.js";
import { capital, fill, h } from "./dom.js";
import { comparison } from "./editor/comparison.js";
import { editor } from "./editor/editor.js";
import { showGuide } from "./guide.js";
import { documents } from "./pages/documents.js";
import { exporting } from "./pages/exporting.js";
import { changePassword, login } from "./pages/login.js";
import { progress } from "./pages/progress.js";
import { TASKS, settings, welcome } from "./pages/settings.js";
import { team } from "./pages/team.js";

const PAGES = { documents, progress, team, export: exporting, settings };
const app = document.getElementById("app");
let visit;

/** A page is `{ element, title, shown }`. Its `signal` ends when the next one is asked for. */
async function pageFor(project, signal) {
  const [name, id, version] = location.hash.slice(2).split("/");
  if (!project.me) return { element: login(project), title: "Log in" };
  if (!project.task) return { element: project.me.manages ? await welcome(project) : failure("the project isn't set up yet") };
  if (name === "document" && version === "compare") return comparison(project, id, signal);
  if (name === "document") return editor(project, id, version ?? "mine", signal);
  const chosen = project.me.manages && Object.hasOwn(PAGES, name) ? name : "documents";
  return { element: [bar(project, chosen), h("main.page", await PAGES[chosen](project))], title: capital(chosen) };
}

function bar(project, chosen) {
  const link = (name) => h("a", { href: `#/${name}`, "aria-current": name === chosen && "page" }, capital(name));
  return h("header.bar",
    h("img", { src: "icon.svg", alt: "anaphora", width: 22, height: 22 }),
    h("h1", project.name),
    h("span.badge", TASKS[project.task].name),
    h("nav", project.me.manages && Object.keys(PAGES).map(link)),
    h("button.quiet", { onclick: () => showGuide(project.task) }, "Guide"),
    project.logins && [
      h("button.quiet.me", { onclick: changePassword, title: "Change your password" }, project.me.name),
      h("button.quiet", { onclick: () => post("logout").then(refresh) }, "Log out"),
    ]);
}

const failure = (message) =>
  h("main.centre", h("p", { role: "alert" }, capital(message), "."),
    h(".actions", h("a.button", { href: "#/documents" }, "All documents"), h("button", { onclick: refresh }, "Try again")));

async function show() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const waiting = h("main.centre", h(".spinner"), h("p.faint", "Opening… The first time, the model reads the document."));
  const timer = location.hash.startsWith("#/document/") && setTimeout(() => signal.aborted || fill(app, waiting), 350);
  let page, project;
  try {
    project = await get("project");
    page = await pageFor(project, signal);
  } catch (error) {
    page = { element: failure(error.message) };
  }
  clearTimeout(timer);
  if (signal.aborted) return;
  document.title = [page.title, project?.name, "anaphora"].filter(Boolean).join(" · ");
  app.replaceChildren(...[page.element].flat());
  app.querySelector("[autofocus]")?.focus({ preventScroll: true });
  page.shown?.();
}

addEventListener("hashchange", (event) => {
  if (event.oldURL !== event.newURL) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  show();
});
show();
