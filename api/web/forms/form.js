// A form that is sent once at a time, and shows a refusal beside what was typed.

import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";

function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

/** `beside` stays in sight, with the button. */
export function form({ content, beside, verb, submit, game }) {
  const outcome = h("div");
  const button = h("button.primary", { type: "submit" }, verb);
  const node = h("form.stack", { onsubmit }, content, outcome, h("footer", beside, button));
  let sending = false;
  // The browser cannot point at a field that is folded away.
  node.addEventListener("invalid", ({ target }) => unfold(target), true);

  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    // A name that was free when it was typed may have been taken since.
    for (const control of node.elements) control.oninput?.();
    if (!node.reportValidity()) return;
    sending = true;
    fill(outcome);
    const slow = setTimeout(() => fill(outcome, h("p.notice", { role: "status" }, "Still sending. It will be done only once.")), 1500);
    button.ariaBusy = "true";
    try {
      await submit();
      fill(outcome);
    } catch (problem) {
      fill(outcome, refusalView(problem, game));
      // Its dialog may have been closed while the answer was on its way.
      if (!node.isConnected) openDialog(`${verb}: that did not work`, outcome);
      outcome.scrollIntoView({ block: "center" });
    } finally {
      clearTimeout(slow);
      sending = false;
      button.ariaBusy = null;
    }
  }
  return node;
}

/** A form in a dialog. It gives what `submit` gave, or undefined if dismissed. A null keeps it open. */
export async function askInDialog(title, { submit, ...rest }) {
  let answer;
  const dialog = openDialog(title, form({ ...rest, submit: settle }));
  async function settle() {
    answer = await submit();
    if (answer !== null) dialog.close();
  }
  await dialog.closed;
  return answer ?? undefined;
}
