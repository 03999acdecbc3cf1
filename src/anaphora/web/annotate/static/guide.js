// The short guide to each kind of work, with the keys of the page that it is opened from.

import { h } from "./dom.js";
import { dialog } from "./forms.js";

// Each entry is a heading, what to do, and an example.
const GUIDES = {
  chains: [
    ["Mark every mention", "A mention is a whole noun phrase or a pronoun. Take in its article and whatever describes it. Mark a thing that comes up only once too: a model learns that unmarked words are no mention.", "[The ferry that sank] was raised. [Divers] found [it]."],
    ["Link those that are the same thing", "Select a mention, choose Link, and pick any mention of the right chain. Mentions with one number are one chain. A grey one has no chain yet.", "[Mara]₁ sold [[her]₁ boat]₂. [It]₂ leaked."],
    ["Merge and split", "Merge joins two whole chains. Split off takes one mention out of its chain, and Split from here takes the later ones along."],
    ["Dropped subjects", "Spanish and Catalan often leave the subject out. Select the verb, insert the subject, and link it as any mention.", "[Marta]₁ abrió una tienda. [∅]₁ Vende libros."],
    ["What not to link", "A part and its whole, a member and its group, or two things of one kind. An “it” that stands for nothing is no mention.", "It is raining."],
  ],
  process: [
    ["Go event by event", "An event is a verb that does something to the things at hand. Each has a result, whether the text names it or not. The table lists what could take part: phrases, and the results of earlier events."],
    ["Put each candidate in a column", "An input goes into the event, and the result comes out. Later keeps a candidate for another event. Discard drops it: a tool, or peel that is thrown away.", "Cut [the pears] into [wedges]: the pears are input 1, and the wedges the result."],
    ["One column is one thing", "Two rows in one column corefer. When a phrase names an earlier result again, give both the same input. Different things get different inputs.", "Knead. Rest [the dough]: the dough and the result of “Knead” share input 1."],
    ["Parts and containers", "Tick Part if the phrase names only a piece of what is in its column, still attached. Tick Container if a vessel stands for what it holds. A vessel that is only a place is discarded.", "Brown [both sides]. Pour the stock into [the pot]."],
    ["Separations and light events", "A separation has several results; give each its own column. A light event has no input and no result.", "Separate [the yolks] from [the whites]. Preheat the oven."],
    ["The relation follows", "Several inputs make an aggregation and several results a separation. One of each is a transformation or, if the verb only moves the thing, a change of location."],
  ],
  pairs: [
    ["Answer in order", "Each pair has an earlier phrase, A, and a later one, B. The first question that you answer with yes gives the grade. Judge what the words refer to in this text, and not how alike they look."],
    ["1 Identity", "Both are the very same thing.", "[The mayor] arrived. [She] spoke briefly."],
    ["2 Description", "One is a role, a facet or an attribute of the other, or stands for it.", "[The museum] is closed. [The building] needs a roof."],
    ["3 Transformation", "It is the same stuff, but something has changed it.", "We pressed [the apples] and bottled [the juice]."],
    ["4 Bridging", "They are two things with a tie, such as part and whole, member and group, or place.", "She bought [a bicycle]. [The saddle] was torn."],
    ["5 Non-identity", "None of the above.", "I lost [my key], so he lent me [his key]."],
  ],
};

const ALWAYS = ["Your work is safe", "Each action is saved before it shows, and can be undone, even after a reload. Leave a comment where you are unsure, or flag a document that can't be annotated. Finish hands a document in."];

export function showGuide(task, commands = []) {
  const entry = ([heading, text, example]) => [h("h3", heading), h("p", text), example && h("p.example", example)];
  const row = ({ keys, shown, label }) => h("tr", h("td", (shown ?? keys).map((key) => h("kbd", key))), h("td", label));
  const listed = commands.filter((command) => command.label);
  dialog("Guide", h(".guide",
    h(".scroll", { tabindex: 0 }, [...GUIDES[task], ALWAYS].map(entry)),
    listed.length > 0 && h(".scroll.keys", { tabindex: 0 }, h("h3", "Keys"), h("table", listed.map(row)))), "wide");
}
