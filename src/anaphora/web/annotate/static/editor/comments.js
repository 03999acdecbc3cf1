// Comments and flags.

import { post } from "../api.js";
import { h } from "../dom.js";
import { ask, field, tick } from "../forms.js";

/** `titled` names its document, and `show` makes its quoted words a button. */
export function commentItem(comment, { titled, show, remove }) {
  const when = new Date(comment.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h("li",
    h("header", comment.flag > 0 && h("span.flagged", "⚑ Flag"), h("strong", comment.author), titled && h("span", `in ${comment.title}`),
      comment.quoted && (show ? h("button.link", { type: "button", onclick: show }, comment.quoted) : h("span", `on ${comment.quoted}`)),
      h("span.faint", when), h(".spacer"), h("button.quiet", { type: "button", onclick: remove }, "Remove")),
    comment.text && h("p", comment.text));
}

/** The document's comments, and a form for a new one. */
export function showComments(work, { span, flag, show, changed }) {
  function item(comment) {
    const element = commentItem(comment, {
      show: show && (() => (dialog.close(), show(comment))),
      async remove() {
        await post(`comments/${comment.id}/remove`);
        work.comments = work.comments.filter((other) => other !== comment);
        element.remove();
        changed();
      },
    });
    return element;
  }
  const content = [
    work.comments.length > 0 && h("ul.comments.scroll", work.comments.map(item)),
    field(flag ? "What is wrong?" : "Comment", h("textarea", { name: "text", rows: 3, maxlength: 10000, autofocus: true }), "Ctrl+Enter saves it."),
    span && tick(`On “${work.wordsOf(span).slice(0, 80)}”`, { name: "placed", checked: true }),
    tick("Flag it for a manager", { name: "flag", checked: flag }),
  ];
  const dialog = ask("Comments and flags", content, "Save", async ({ text, placed, flag }) => {
    const answer = await post(`${work.path}/comments`, { text, flag, span: placed ? [span.start, span.end] : null });
    work.comments = answer.comments;
    changed();
  });
}
