// As in chains.js, the listeners sit on the document, so one copy serves every view in a notebook.
(() => {
  if (window.anaphoraProcess) return;
  window.anaphoraProcess = true;

  const itemAt = (event) => event.composedPath()[0].closest?.(".an-process [data-k]");
  const viewOf = (item) => item.closest(".an-process");
  const split = (keys) => keys?.split(" ") ?? [];
  const keysOf = (item) => split(item.dataset.k);
  const indexes = new WeakMap();
  const pinned = new WeakMap();
  let current = null;

  // For each key: its words in the text, its boxes, and the edges into and out of it.
  function about(view, key) {
    if (!indexes.has(view)) {
      indexes.set(view, new Map());
      for (const item of view.querySelectorAll("[data-k]")) {
        const kind = item.matches(".an-node") ? "nodes" : "words";
        for (const k of [...keysOf(item), ...split(item.dataset.in)]) about(view, k)[kind].push(item);
      }
      for (const edge of view.querySelectorAll(".an-edge")) {
        about(view, edge.dataset.to).in.push(edge);
        for (const k of split(edge.dataset.from)) about(view, k).out.push(edge);
      }
    }
    const index = indexes.get(view);
    if (!index.has(key)) index.set(key, { nodes: [], words: [], in: [], out: [] });
    return index.get(key);
  }

  // An event is shown with its inputs and outputs, and a thing with all that went into it.
  function light(view, item) {
    for (const lit of view.querySelectorAll(".an-on, .an-near")) lit.classList.remove("an-on", "an-near");
    item = pinned.get(view) ?? item;
    view.classList.toggle("an-busy", Boolean(item));
    if (!item) return;
    const mark = (items, name) => items.forEach((each) => each.classList.add(name));
    const isEvent = item.dataset.k.startsWith("e");
    const near = new Set(keysOf(item));
    for (const key of near) {
      const { nodes, words, in: into, out } = about(view, key);
      const own = keysOf(item).includes(key);
      mark([...nodes, ...words], own ? "an-on" : "an-near");
      if (isEvent && !own) continue;
      mark(into, "an-near");
      for (const edge of into) split(edge.dataset.from).forEach((source) => near.add(source));
      if (!isEvent) continue;
      mark(out, "an-near");
      for (const edge of out) near.add(edge.dataset.to);
    }
  }

  // Only the other pane scrolls, so that nothing moves from under the pointer.
  function reveal(view, item) {
    const { nodes, words } = about(view, keysOf(item)[0]);
    const maker = about(view, keysOf(item)[0]).in[0]?.dataset.from.split(" ")[0];
    const other = item.matches(".an-node") ? words[0] ?? about(view, maker).words[0] : nodes[0];
    if (!other) return;
    const pane = other.closest(".an-text, .an-graph");
    const [box, frame] = [other.getBoundingClientRect(), pane.getBoundingClientRect()];
    const off = (from, to, least, most) => (from < least + 20 || to > most - 20 ? (from + to - least - most) / 2 : 0);
    pane.scrollBy({
      top: off(box.top, box.bottom, frame.top, frame.bottom),
      left: off(box.left, box.right, frame.left, frame.right),
      behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth",
    });
  }

  function describe(view, item) {
    const tip = view.querySelector(".an-tip");
    tip.hidden = !item;
    if (!item) return;
    tip.style.left = "0";
    const nodes = keysOf(item).map((key) => about(view, key).nodes[0]);
    const own = item.matches(".an-node") ? "" : item.dataset.about;
    tip.firstChild.textContent = nodes.map((node) => node.dataset.name).join(" + ");
    tip.lastChild.textContent = [own, nodes.length === 1 && nodes[0].dataset.about].filter(Boolean).join("\n");
    const [box, frame] = [item.getBoundingClientRect(), view.getBoundingClientRect()];
    // Beside a box if there is room, since what it is joined to lies above and below it.
    const beside = item.matches(".an-node") && box.right + tip.offsetWidth + 16 < frame.right;
    const above = box.bottom + tip.offsetHeight + 8 > Math.min(innerHeight, frame.bottom);
    const left = beside ? box.right + 8 : box.left;
    const top = beside ? box.top : above ? box.top - tip.offsetHeight - 8 : box.bottom + 6;
    // It keeps to its own pane, so as not to hide what has lit up in the other.
    const right = item.closest(".an-text, .an-graph").getBoundingClientRect().right;
    tip.style.left = `${Math.max(0, Math.min(left, right - tip.offsetWidth - 8) - frame.left)}px`;
    tip.style.top = `${top - frame.top}px`;
  }

  function point(item) {
    if (item === current) return;
    if (current && viewOf(current)) {
      light(viewOf(current), null);
      describe(viewOf(current), null);
    }
    current = item;
    if (!item) return;
    light(viewOf(item), item);
    describe(viewOf(item), item);
    if (!pinned.has(viewOf(item))) reveal(viewOf(item), item);
  }

  function choose(item) {
    const view = viewOf(item);
    if (pinned.get(view)?.dataset.k === item.dataset.k) pinned.delete(view);
    else pinned.set(view, item);
    light(view, item);
    reveal(view, item);
  }

  // Backwards, the way is that of the main input: one that an earlier event made, if there is any.
  function follow(item, forwards) {
    const view = viewOf(item);
    const { in: into, out } = about(view, keysOf(item)[0]);
    const sources = into.flatMap((edge) => split(edge.dataset.from));
    const key = forwards ? out[0]?.dataset.to : sources.find((k) => about(view, k).in.length) ?? sources[0];
    if (key) about(view, key).nodes[0].focus();
  }

  document.addEventListener("mousemove", (event) => point(itemAt(event)));
  document.addEventListener("focusin", (event) => point(itemAt(event)));
  for (const leaving of ["mouseout", "focusout"]) {
    document.addEventListener(leaving, (event) => event.relatedTarget || itemAt(event) !== current || point(null));
  }
  document.addEventListener("click", (event) => itemAt(event) && choose(itemAt(event)));
  document.addEventListener("keydown", (event) => {
    const item = itemAt(event);
    if (event.key === "Escape") {
      point(null);
      for (const view of item ? [viewOf(item)] : document.querySelectorAll(".an-process")) {
        pinned.delete(view);
        light(view, null);
      }
    }
    if (!item || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === "ArrowRight" || event.key === "ArrowLeft") follow(item, event.key === "ArrowRight");
    else if (event.key === "Enter" || event.key === " ") choose(item);
    else return;
    // A notebook has its own uses for these keys.
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
