// As in chains.js, the listeners sit on the document, so one copy serves every view in a notebook.
(() => {
  if (window.anaphoraGrades) return;
  window.anaphoraGrades = true;

  const ITEMS = ".an-graded :is(.an-link, .an-m:not(.an-off))";
  const at = (event, selector) => event.composedPath()[0].closest?.(selector);
  const viewOf = (item) => item.closest(".an-graded");
  const all = (view, selector) => [...view.querySelectorAll(selector)];
  const pinnedIn = (view) => all(view, '.an-link[aria-pressed="true"]');
  const endsOf = (link) =>
    all(viewOf(link), `[data-mention="${link.dataset.anaphor}"], [data-mention="${link.dataset.antecedent}"]`);
  let current = null;

  // A mention stands for the links that it is the anaphor of, or else for those that point to it.
  function linksOf(item) {
    if (item.matches(".an-link")) return [item];
    const as = (end) => all(viewOf(item), `.an-link[data-${end}="${item.dataset.mention}"]:not([hidden])`);
    return as("anaphor").length ? as("anaphor") : as("antecedent");
  }

  function light(view) {
    let links = pinnedIn(view);
    if (!links.length && current && viewOf(current) === view) links = linksOf(current);
    for (const item of all(view, ".an-lit")) item.classList.remove("an-lit");
    for (const item of [...links, ...links.flatMap(endsOf)]) item.classList.add("an-lit");
    view.querySelector(".an-text").classList.toggle("an-active", links.length > 0);
  }

  function point(item) {
    if (item === current) return;
    const before = current;
    current = item;
    for (const touched of [before, item]) if (touched && viewOf(touched)) light(viewOf(touched));
  }

  function pin(view, links) {
    for (const link of pinnedIn(view)) link.setAttribute("aria-pressed", "false");
    for (const link of links) link.setAttribute("aria-pressed", "true");
    light(view);
  }

  function choose(item) {
    const links = linksOf(item);
    const pinned = pinnedIn(viewOf(item));
    const again = links.length === pinned.length && links.every((link) => pinned.includes(link));
    pin(viewOf(item), again ? [] : links);
    if (again || !links.length) return;
    if (item.matches(".an-link")) endsOf(item).at(-1).scrollIntoView({ block: "nearest" });
    // Not scrollIntoView, which would move the page from under the pointer as well.
    else links[0].parentElement.scrollTop = links[0].offsetTop - links[0].parentElement.clientHeight / 3;
  }

  function toggle(button) {
    const view = viewOf(button);
    const hide = button.getAttribute("aria-pressed") === "true";
    button.setAttribute("aria-pressed", String(!hide));
    for (const item of all(view, `:is(.an-link, sub)[data-grade="${button.dataset.grade}"]`)) item.hidden = hide;
    const shown = all(view, ".an-link:not([hidden])").map((link) => link.dataset);
    const ends = new Set(shown.flatMap((link) => [link.anaphor, link.antecedent]));
    for (const mention of all(view, ".an-m")) {
      mention.classList.toggle("an-off", !ends.has(mention.dataset.mention));
      mention.dataset.own ??= mention.dataset.grade;
      if (mention.dataset.own === button.dataset.grade) mention.dataset.grade = hide ? "" : mention.dataset.own;
    }
    pin(view, []);
  }

  for (const type of ["mousemove", "focusin"]) document.addEventListener(type, (event) => point(at(event, ITEMS)));
  for (const type of ["mouseout", "focusout"]) document.addEventListener(type, (event) => event.relatedTarget || point(null));
  document.addEventListener("click", (event) => {
    if (at(event, ITEMS)) choose(at(event, ITEMS));
    else if (at(event, ".an-legend button")) toggle(at(event, ".an-legend button"));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    current = null;
    for (const view of all(document, ".an-graded")) pin(view, []);
  }, true);
})();
