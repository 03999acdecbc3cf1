// Building elements. Strings only ever become text nodes, so nothing that a person wrote can be markup.

const PROPERTIES = new Set(["value", "checked", "disabled", "selected", "hidden"]);

/** `h("button.primary", { onclick }, "Save")`. The attributes are optional, and false children are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.append(...flat(rest));
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class") classes.push(...flat([value]));
    else if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name.startsWith("on") || PROPERTIES.has(name)) element[name] = value;
    else if (value != null && (value !== false || name.startsWith("aria-"))) element.setAttribute(name, value);
  }
  if (classes.length) element.className = classes.join(" ");
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const entry of Object.entries(attributes)) element.setAttribute(...entry);
  element.append(...flat(children));
  return element;
}

/** Replace the content. A control that had the focus passes it to the one that takes its place. */
export function fill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, a, input, select")];
  const place = element.contains(document.activeElement) ? controls().indexOf(document.activeElement) : -1;
  element.replaceChildren(...flat(children));
  if (place >= 0) controls()[place]?.focus({ preventScroll: true });
  return element;
}

/** Make these the children, and leave alone those that are in place: a long list is slow to lay out anew. */
export function arrange(element, children) {
  const wanted = new Set(children);
  for (const child of [...element.children]) if (!wanted.has(child)) child.remove();
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else element.insertBefore(child, next);
  }
}

const flat = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

/** Scroll the nearest `.scroll` pane, and nothing else, if the element is at or past its edge. */
export function reveal(element) {
  const pane = element?.closest(".scroll");
  if (!pane) return;
  const [own, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (own.top < outer.top + 36 || own.bottom > outer.bottom - 12) pane.scrollTop += own.top - outer.top - outer.height / 3;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
export const meter = (done, all) => h("progress", { max: all || 1, value: done, "aria-label": `${done} of ${all}` });
