// Logging in, and changing one's own password.

import { post, refresh } from "../api.js";
import { h } from "../dom.js";
import { ask, field, form } from "../forms.js";

export const password = (name, autocomplete = "new-password", required = true) =>
  h("input", { name, type: "password", autocomplete, required, minlength: autocomplete === "new-password" && 8 });

export function login(project) {
  const fields = [
    field("Name", h("input", { name: "name", autocomplete: "username", required: true, autofocus: true })),
    field("Password", password("password", "current-password")),
  ];
  return h("main.centre", h(".card.narrow",
    h("img", { src: "icon.svg", alt: "anaphora", width: 32, height: 32 }),
    h("h1", project.name),
    form(fields, "Log in", (values) => post("login", values).then(refresh))));
}

export function changePassword() {
  const fields = [
    field("Present password", password("old", "current-password")),
    field("New password", password("new"), "At least 8 characters."),
  ];
  ask("Change your password", fields, "Change", (values) => post("password", values));
}
