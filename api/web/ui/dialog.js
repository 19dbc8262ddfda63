// Modal dialogs, which rise from the bottom edge on a phone.

import { h } from "./dom.js";
import { icon } from "./icons.js";

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

// When the first half of a double tap closes a dialog, the second must not press what lay beneath it.
let lastTap = null;
addEventListener(
  "click",
  (event) => {
    const { x, y, timeStamp, target } = event;
    const byPointer = event.isTrusted && event.detail > 0;
    const repeats = lastTap && timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
    if (byPointer && repeats && lastTap.dialog && !lastTap.dialog.open) {
      event.preventDefault();
      event.stopPropagation();
    } else if (byPointer) lastTap = { x, y, timeStamp, dialog: target.closest("dialog") };
  },
  { capture: true },
);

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
