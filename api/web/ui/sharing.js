// Getting things out of the page: a text to copy, or a file to keep.

import { h } from "./dom.js";
import { toast } from "./toast.js";

/** Over plain HTTP there is no clipboard object, so copying goes by the selection. */
export function copyBox(label, text) {
  const input = h("input", { readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const button = h("button", { onclick: copy }, "Copy");
  function copy() {
    input.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
  return h("div.copy-box", input, button);
}

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Saved ${name}.`);
}
