// Forms and dialogs.

import { capital, fill, h } from "./dom.js";

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export const tick = (label, attributes, hint) =>
  h("label.tick", h("input", { type: "checkbox", ...attributes }), h("span", label, hint && h("small", hint)));

/** `choices` are [value, label]. */
export const select = (name, choices, chosen) =>
  h("select", { name }, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** `submit` gets the fields by name. Whatever it throws is shown under them, and they keep their content. */
export function form(content, label, submit, ...otherButtons) {
  const problem = h("p.notice.bad", { role: "alert", hidden: true });
  const button = h("button.primary", label);
  const element = h("form", content, problem, h(".actions", otherButtons, button));
  element.onsubmit = async (event) => {
    event.preventDefault();
    // A dialog that has just closed keeps the focus for a moment, and the next Ctrl+Enter is the editor's.
    if (button.ariaBusy || element.closest("dialog")?.open === false) return;
    const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.files ?? input.value);
    const inputs = [...element.elements].filter((input) => input.name && (input.type !== "radio" || input.checked));
    [button.ariaBusy, problem.hidden] = ["true", true];
    try {
      await submit(Object.fromEntries(inputs.map((input) => [input.name, valueOf(input)])));
    } catch (error) {
      fill(problem, capital(error.message), ".").hidden = false;
    }
    button.ariaBusy = null;
  };
  // Enter makes a new line in a text area.
  element.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
  };
  return element;
}

export function dialog(title, content, kind = "") {
  const close = h("button.quiet.close", { type: "button", "aria-label": "Close", onclick: () => element.close() }, "✕");
  const element = h("dialog", { class: kind, "aria-label": title }, h("h2", title), content, close);
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return element;
}

/** A form in a dialog, which closes when `submit` succeeds. */
export function ask(title, content, label, submit) {
  const cancel = h("button", { type: "button", onclick: () => element.close() }, "Cancel");
  const closing = async (values) => {
    await submit(values);
    element.close();
  };
  const element = dialog(title, form(content, label, closing, cancel));
  if (!element.querySelector("input, textarea, select")) element.querySelector(".primary").focus();
  return element;
}
