import { fill, h } from "./dom.js";

/** Say something briefly, in place of whatever was last said. */
export function toast(...lines) {
  const node = h("div.toast", lines.map((line) => h("p", line)));
  fill(document.getElementById("toasts"), node);
  setTimeout(() => node.remove(), 2500 + 1500 * lines.length);
}
