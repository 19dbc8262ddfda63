// Getting things out of the page: a link to share, a text to copy, or a file to keep.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./toast.js";

const LONGEST_FILE_STEM = 60;

/** Over plain HTTP there is no clipboard object, so copying goes by the selection. */
function copySelection(input) {
  input.select();
  return document.execCommand("copy");
}

export function copyBox(label, text) {
  const input = h("input", { readonly: true, value: text, "aria-label": label, onfocus: () => input.select() });
  const button = h("button", { onclick: () => copySelection(input) && (button.textContent = "Copied") }, "Copy");
  return h("div.copy-box", input, button);
}

/** One tap: a phone's own share sheet where there is one, and otherwise the clipboard. */
export function shareButton(label, url) {
  function copy(button) {
    // It goes beside the button because an open dialog makes the rest of the page inert.
    const input = h("input.unseen", { readonly: true, value: url });
    button.after(input);
    const copied = copySelection(input);
    input.remove();
    button.focus();
    if (copied) button.textContent = "Link copied";
    else openDialog(label, copyBox("Link", url));
  }
  function onclick({ currentTarget: button }) {
    if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(button);
    navigator.share({ url }).catch((error) => error.name === "AbortError" || copy(button));
  }
  return h("button", { onclick, "aria-live": "polite" }, label);
}

/** The browser replaces whatever its file system does not allow in a name. */
export const fileStem = (name) => [...name.trim()].slice(0, LONGEST_FILE_STEM).join("");

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Saved ${name}.`);
}
