import { fill, h } from "./dom.js";

/** Say something briefly, in place of whatever was last said. A tap dismisses it, and goes no further. */
export function toast(...lines) {
  const node = h("div.toast", { onclick: () => node.remove() }, lines.map((line) => h("p", line)));
  fill(document.getElementById("toasts"), node);
  setTimeout(() => node.remove(), 2500 + 1500 * lines.length);
}
