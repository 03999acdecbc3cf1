// The process graph, top to bottom. Each thing at hand runs down a lane until an event takes it in.
// A change moves little, so the picture stays familiar while it is redrawn after every action.

import { arrange, capital, h, reveal, svg } from "../dom.js";

const [ROW, LANE, MARGIN] = [26, 24, 20];
// Each relation has a shape of its own, so that none rests on colour.
const SHAPES = {
  transformation: "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  aggregation: "m-7.5-5.5h15l-7.5 13z",
  separation: "m-7.5 5.5h15l-7.5-13z",
  "change of location": "m-5-5h10v10h-10z",
  none: "m-5-1.5h10v3h-10z",
};
const TIES = { identity: "= ", meronymy: "part: ", metonymy: "in: " };
const DOT = "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0";

/** An event's node, as its classes and its path. */
const shape = (relation, x, y) => [`node ${(relation ?? "none").split(" ")[0]}`, `M${x} ${y}${SHAPES[relation ?? "none"]}`];
const labelOf = (node, event) => node.relation ?? (event.kind === "light" ? "light" : "no input yet");

export function relationBadge(node, event) {
  const [kind, d] = shape(node.relation, 8, 8);
  return h("span.relation", svg("svg", { width: 16, height: 16, "aria-hidden": true }, svg("path", { class: kind, d })), capital(labelOf(node, event)));
}

export class GraphView {
  #drawing = h(".drawing", { style: { "--row": `${ROW}px` } });
  #sheet = h(".graph.scroll", this.#drawing);
  #groups = new Map();

  /** `choose` gets the key of an event that was clicked. */
  constructor(work, choose) {
    Object.assign(this, { work, choose });
    this.element = h("aside.pane", { "aria-label": "Graph" }, h("header", h("h2", "Graph")), this.#sheet);
  }

  update() {
    const { marks, derived: { graph } } = this.work;
    const wanted = new Set(graph.flatMap((node) => node.in.map(([result]) => result)));
    const [lanes, sources, lines, nodes, groups] = [[], new Map(), [], [], new Map()];
    const x = (lane) => MARGIN + lane * LANE;
    const free = (after = -1) => {
      let lane = after + 1;
      while (lanes[lane]) lane++;
      return lane;
    };
    let [row, widest] = [0, 0];
    const nextY = () => (row++ + 0.5) * ROW;
    const dot = (lane, y, kind) => nodes.push([kind, `M${x(lane)} ${y}${DOT}`]);
    const names = (phrases) => phrases.map((key, n) => {
      const phrase = marks.phrases[key];
      return (n || phrase.relation !== "identity" ? TIES[phrase.relation] : "") + this.work.wordsOf(phrase);
    }).join(" ");

    for (const node of graph) {
      const labels = [];
      const earlier = node.in.filter(([result]) => result);
      const own = earlier.length ? Math.min(...earlier.map(([result]) => sources.get(result).lane)) : free();
      const side = free(own);
      const from = earlier.map(([result]) => sources.get(result));
      for (const [result, phrases] of [...earlier, ...node.in.filter(([result]) => !result)]) {
        if (result && !phrases.length) continue;
        // A new thing sits beside the lane, unless it opens one.
        const [y, lane] = [nextY(), result ? sources.get(result).lane : from.length ? side : own];
        dot(lane, y, result ? "named" : "thing");
        if (!result) from.push({ lane, y, beside: lane === side });
        widest = Math.max(widest, lane);
        labels.push([result ? "again" : "thing", names(phrases) || "something unnamed"]);
      }
      const y = nextY();
      for (const source of from) {
        const down = x(source.lane) - (source.beside ? LANE / 2 : 0);
        const start = source.beside ? `M${x(source.lane)} ${source.y}Q${down} ${source.y} ${down} ${source.y + 9}` : `M${down} ${source.y}`;
        lines.push(`${start}V${y - 16}Q${down} ${y} ${x(own)} ${y}`);
      }
      for (const [result] of earlier) lanes[sources.get(result).lane] = false;
      nodes.push(shape(node.relation, x(own), y));
      labels.push(["verb", this.work.wordsOf(marks.events[node.key]), labelOf(node, marks.events[node.key])]);
      const outs = node.out.map((_, n) => {
        const lane = n ? free(own) : own;
        lanes[lane] = true;
        return lane;
      });
      node.out.forEach(([result, phrases], n) => {
        const shown = phrases.length || outs.length > 1 || (!wanted.has(result) && node.in.length);
        const [lane, end] = [outs[n], shown ? nextY() : y];
        if (shown) {
          lines.push(`M${x(own)} ${y}Q${x(lane)} ${y} ${x(lane)} ${y + 16}V${end}`);
          dot(lane, end, "made");
          const dropped = marks.results[result]?.slot === "discard";
          labels.push([dropped ? "dropped" : "made", names(phrases) || (outs.length > 1 ? `result ${n + 1}` : "result")]);
        }
        sources.set(result, { lane, y: end });
        lanes[lane] = wanted.has(result);
      });
      widest = Math.max(widest, own, ...outs);
      groups.set(node.key, this.#group(node.key, labels));
    }
    this.#groups = groups;
    const width = x(widest) + MARGIN;
    this.#drawing.style.setProperty("--lanes", `${width}px`);
    // All nodes of a kind are one path, which is quick to draw however long the process is.
    const paths = [...Map.groupBy(nodes, ([kind]) => kind)].map(([kind, own]) => svg("path", { class: kind, d: own.map(([, d]) => d).join("") }));
    const picture = svg("svg", { width, height: row * ROW, "aria-hidden": true }, svg("path", { d: lines.join(""), class: "edges" }), paths);
    arrange(this.#drawing, [...[...groups.values()].map((group) => group.element), picture]);
  }

  /** An event's rows of labels, which are kept while they read the same. */
  #group(key, labels) {
    const said = JSON.stringify(labels);
    if (this.#groups.get(key)?.said === said) return this.#groups.get(key);
    const line = ([kind, name, note]) => h(".clipped", { class: kind, title: name }, h("span", name), note && h("small", note));
    return { said, element: h(".group", { onclick: () => this.choose(key) }, labels.map(line)) };
  }

  render(current) {
    const element = this.#groups.get(current)?.element;
    this.#sheet.querySelector(".current")?.classList.remove("current");
    element?.classList.add("current");
    if (current !== this.shown) reveal(element);
    this.shown = current;
  }
}
