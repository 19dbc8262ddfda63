// Modal dialogs, which rise from the bottom edge on a phone.

import "./double-taps.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** A dialog covers the page's banner, so it repeats what that says of the connection. */
export function showTroubleInDialogs() {
  const text = document.querySelector(".banner.trouble")?.textContent ?? "";
  for (const line of document.querySelectorAll("dialog .banner")) {
    if (line.textContent !== text) line.textContent = text;
  }
}

export function openDialog(title, ...content) {
  const body = h("div.dialog-body", content);
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "header",
      h("h2", { tabindex: -1, autofocus: true }, title),
      h("button.bare", { "aria-label": "Close", onclick: () => dialog.close() }, icon("close")),
      h("p.banner", { "aria-live": "assertive" }),
    ),
    body,
  );
  // A stray tap beside it must not throw away what was typed, or links that are still to be handed out.
  dialog.onclick = ({ target }) => {
    if (target === dialog && !body.querySelector("form, .handout")) dialog.close();
  };
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.then(() => dialog.remove());
  document.body.append(dialog);
  showTroubleInDialogs();
  dialog.showModal();
  return { body, closed, close: () => dialog.close() };
}

export const closeTopDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1).close();

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
