// A form that is sent once at a time, and shows a refusal beside what was typed.

import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";

function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A double tap that opens a confirmation must not also give it.
const CONFIRMATION_PAUSE = 400;

/** `beside` stays in sight, with the button. `others` are other ways to finish, by their labels, which need no valid fields.
 * They come after the `lead`, and before the `content`. A form that `confirms` something has a button that waits a moment. */
export function form({ lead, content, beside, verb, submit, others, confirms, game }) {
  const outcome = h("div");
  const button = h("button.primary", { type: "submit", disabled: confirms }, verb);
  if (confirms) setTimeout(() => (button.disabled = false), CONFIRMATION_PAUSE);
  const other = ([label, task]) => h("button", { onclick: ({ target }) => sending || send(task, target) }, label);
  const instead = others && h("div.buttons.others", Object.entries(others).map(other));
  const node = h("form.stack", { onsubmit }, lead, instead, content, outcome, h("footer", beside, button));
  let sending = false;
  // The browser cannot point at a field that is folded away.
  node.addEventListener("invalid", ({ target }) => unfold(target), true);

  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    // A name that was free when it was typed may have been taken since.
    for (const control of node.elements) control.oninput?.();
    if (node.reportValidity()) await send(submit, button);
  }

  async function send(task, pressed) {
    sending = true;
    fill(outcome);
    const slow = setTimeout(() => fill(outcome, h("p.notice", { role: "status" }, "Still sending. It will be done only once.")), 1500);
    pressed.ariaBusy = "true";
    try {
      await task();
      fill(outcome);
    } catch (problem) {
      fill(outcome, refusalView(problem, game));
      // Its dialog may have been closed while the answer was on its way.
      if (!node.isConnected) openDialog(`${verb}: that did not work`, outcome);
      outcome.scrollIntoView({ block: "center" });
    } finally {
      clearTimeout(slow);
      sending = false;
      pressed.ariaBusy = null;
    }
  }
  return node;
}

/** A form in a dialog. It gives what `submit` gave, or undefined if dismissed. A null keeps it open. */
export async function askInDialog(title, { submit, others, ...rest }) {
  let answer;
  const settling = (task) => async () => {
    answer = await task();
    if (answer !== null) dialog.close();
  };
  const otherWays = others && Object.fromEntries(Object.entries(others).map(([label, task]) => [label, settling(task)]));
  const dialog = openDialog(title, form({ ...rest, submit: settling(submit), others: otherWays }));
  await dialog.closed;
  return answer ?? undefined;
}
