// The list of chains beside the text. The chain of the chosen mention opens to show all of its mentions.

import { arrange, clamp, counted, fill, h, reveal } from "../dom.js";

export const colourOf = (chain) => `c${(chain - 1) % 8}`;

export class ChainList {
  #rows = new Map();
  #heading = h("header");
  #list = h("ul.chain-list.scroll");

  /** `choose` gets the key of a mention that was clicked. */
  constructor(work, { choose }) {
    Object.assign(this, { work, choose });
    this.element = h("aside.pane", { "aria-label": "Chains" }, this.#heading, this.#list);
  }

  update(chains) {
    this.chains = new Map([...chains].filter(([, mentions]) => mentions.length > 1));
    const rows = new Map();
    for (const [number, mentions] of this.chains) {
      const keys = mentions.map((mention) => mention.key).join();
      const known = this.#rows.get(number);
      rows.set(number, known?.keys === keys ? known : { keys, element: this.#row(number, mentions) });
    }
    this.#rows = rows;
    fill(this.#heading, h("h2", counted(rows.size, "chain")), h("span.faint", `${counted(chains.size - rows.size, "mention")} alone`));
    const hint = h("li.hint", "Drag over some words, or use the arrow keys with Shift, and mark them as a mention. Link another to it to make a chain.");
    arrange(this.#list, rows.size ? [...rows.values()].map((row) => row.element) : [hint]);
  }

  #row(number, mentions) {
    const forms = [...new Set(mentions.map((mention) => this.work.wordsOf(mention)))];
    const name = forms.find((form) => !form.startsWith("∅") && form.length > 3) ?? forms[0];
    return h("li", { class: colourOf(number) },
      h("button.chain", { type: "button", tabindex: -1, onclick: () => this.choose(mentions[0].key) },
        h("span.chain-number", number), h("strong.clipped", name), h("span.faint", mentions.length),
        h("span.forms.faint.clipped", forms.filter((form) => form !== name).join(" · "))));
  }

  /** The first mention of the chain that is listed `step` places from this one. */
  next(chain, step) {
    const numbers = [...this.chains.keys()];
    return this.chains.get(numbers[clamp(numbers.indexOf(chain) + step, 0, numbers.length - 1)])?.[0];
  }

  /** Rows stay closed unless `opening`, so that none moves under the pointer while a chain is picked. */
  render(chain, key, opening) {
    const row = this.#rows.get(chain)?.element;
    this.#list.querySelector(".mentions")?.remove();
    this.#list.querySelector(".current")?.classList.remove("current", "opened");
    row?.classList.add("current");
    row?.classList.toggle("opened", opening);
    const chip = (mention) =>
      h("button.clipped", { type: "button", tabindex: -1, "aria-current": mention.key === key, onclick: () => this.choose(mention.key) }, this.work.wordsOf(mention));
    if (opening) row?.append(h(".mentions", this.chains.get(chain).map(chip)));
    if (chain !== this.shown) reveal(row?.firstChild);
    this.shown = chain;
  }
}
