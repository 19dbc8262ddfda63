// Changing the past: the first edit, then its preview, in which conflicts are settled before the retcon is made.

import { askInDialog } from "../forms/form.js";
import { textField } from "../forms/scalars.js";
import { fill, h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { counted, figure } from "../ui/words.js";
import { addMove, editAdded, editMove } from "./edit-forms.js";
import { pickMove, readMove } from "./past-moves.js";
import { numbered, part, previewView } from "./preview-view.js";
import { RetconDraft } from "./retcon-draft.js";

// A campaign opens one of these at a time, however often its button is tapped.
const underWay = new WeakSet();

async function editPicked(draft, near) {
  const position = await pickMove(draft.campaign, near);
  return position && editMove(draft, position);
}

const changeEdit = (draft, edit) => (edit.sent.command ? editAdded(draft, edit) : editMove(draft, edit.sent.position, { conflicts: true }));

function conflictsView(draft, button) {
  const addBefore = async ({ before }) => addMove(draft, before, (await readMove(draft.campaign, before)).words);
  const choices = ({ move, added }) =>
    added
      ? [button("Change it", () => editAdded(draft, added)), button("Do not add it", () => draft.remove(added))]
      : [button("Change it", () => editMove(draft, move.position, { conflicts: true })), button("Leave it out", () => draft.leaveOut(move)), button("Add a move before it", () => addBefore(move))];
  const conflict = (one) => numbered(one.position, h("p", one.move?.words ?? `Added: ${one.added.label}`), h("p", h("b", one.detail)), h("div.buttons", choices(one)));
  const { length } = draft.preview.conflicts;
  return (
    length > 0 &&
    h(
      "div.conflicts",
      part(
        "Conflicts",
        h("p", `${counted(length, "move")} could no longer go as before.`, length > draft.conflicts.length && " These come first."),
        h("ol.moves", draft.conflicts.map(conflict)),
        length > 1 && h("div.buttons", button(`Leave out all ${figure(length)}`, () => draft.leaveOutConflicts())),
      ),
    )
  );
}

function editsView(draft, button) {
  const kind = ({ drop, command }) => (drop ? "Left out" : command ? "Added after it" : "Changed");
  const edit = (one) =>
    numbered(
      one.sent.position ?? one.sent.after,
      h("p", h("span.tag", kind(one.sent)), " ", one.label),
      h("div.buttons", button("Edit", () => changeEdit(draft, one)), button("Remove", () => draft.remove(one))),
    );
  const near = draft.edits[0]?.sent.position ?? draft.edits[0]?.sent.after;
  return part("Your edits", h("ol.moves", draft.edits.map(edit)), h("div.buttons", button("Edit another move", () => editPicked(draft, near))));
}

function review(draft) {
  const { campaign, dispute } = draft;
  const shown = h("div.stack", { tabindex: -1 });
  const reason = textField({ schema: campaign.command("retcon").schema.properties.reason, label: "Reason" });
  // One edit at a time, as each builds on the last. Nor is the retcon made while one is being previewed.
  const button = (label, task) => h("button", { onclick: guarded((tap) => tap.detail > 1 || shown.ariaBusy || whileBusy(task), campaign.game) }, label);
  async function whileBusy(task) {
    shown.ariaBusy = "true";
    try {
      await task();
    } finally {
      shown.ariaBusy = null;
      shown.focus({ preventScroll: true });
    }
  }
  draft.onchange = () => {
    fill(shown, conflictsView(draft, button), previewView(draft.preview), editsView(draft, button));
    shown.closest("dialog")?.scrollTo(0, 0);
  };
  draft.onchange();
  return askInDialog("Preview: Change the past", {
    content: [shown, reason.node],
    game: campaign.game,
    verb: dispute ? "Make this ruling" : "Change the past",
    confirms: true,
    submit: () => (shown.ariaBusy ? null : draft.make(reason.read())),
  });
}

/** It starts from the move at `position`, or else from one that the GM picks `near` an event. With a `dispute`, it is the ruling.
 * It gives the result, if the retcon was made. */
export async function changeThePast(campaign, { position, near, dispute } = {}) {
  if (underWay.has(campaign)) return undefined;
  underWay.add(campaign);
  try {
    const draft = new RetconDraft(campaign, dispute);
    const edited = await (position ? editMove(draft, position) : editPicked(draft, near));
    return edited ? await review(draft) : undefined;
  } finally {
    underWay.delete(campaign);
  }
}
