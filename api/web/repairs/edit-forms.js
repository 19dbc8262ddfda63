// The forms in which the GM makes one edit of a retcon. Each closes once the draft has taken its edit.

import { Problem } from "../client/api.js";
import { askInDialog } from "../forms/form.js";
import { pickerField } from "../forms/pickers.js";
import { addsCharacter } from "../forms/plan.js";
import { startAction } from "../play/action-form.js";
import { h } from "../ui/dom.js";
import { characterName, figure, labelOf, verbOf } from "../ui/words.js";
import { moveFields } from "./move-fields.js";
import { campaignAt, readMove } from "./past-moves.js";

const NEVER_FORGOTTEN = ["record", "request", "repair"];

const hiddenHands = ({ table }) => !table.settings.gm_sees_hands && h("p.hint", "If the preview touches a hidden hand, the table is told that you took it.");

/** Why a move can be neither changed nor left out, if it cannot. One that conflicts always can. */
function obstacle(campaign, { name, body }, conflicts) {
  if (!conflicts && !campaign.command(name)?.editable) return "This is part of the record, or a repair. Only play can be changed.";
  return !body && "This move was not stored in a form that can be changed.";
}

/** Changes a move, leaves it out, or adds one after it. It gives whether the draft has a new edit. */
export async function editMove(draft, position, { conflicts } = {}) {
  const { campaign } = draft;
  const stored = await readMove(campaign, position);
  const move = { ...stored, body: draft.editOf(stored)?.sent.body ?? stored.body };
  const asked = move.request && (await readMove(campaign, move.request));
  // Most approvals say nothing of their own: the move is what was asked.
  if (asked && !conflicts && Object.keys(move.body ?? {}).length === 1) return editIn(draft, { ...asked, body: draft.editOf(asked)?.sent.body ?? asked.body }, { approval: move });
  return editIn(draft, move, { conflicts, asked });
}

async function editIn(draft, move, { conflicts, asked, approval }) {
  const { campaign } = draft;
  const why = obstacle(campaign, move, conflicts);
  const fields = !why && (await moveFields(await campaignAt(campaign, move.before), move));
  const shown = approval ?? move;
  // Without its request an approval conflicts, and without its approval a request would wait again.
  const whole = [asked, move, approval].filter(Boolean);
  const add = () => addMove(draft, shown.last, shown.words);
  const change = async () => {
    if (!fields.isChanged() && move.since !== "left out" && !draft.editOf(move)) throw new Problem({ detail: "Nothing has been changed yet." });
    return draft.change(move, fields.read());
  };
  const answer = await askInDialog(`Change the past: event ${figure(shown.position)}`, {
    lead: h("p.quote", shown.words),
    content: [
      move.since && h("p.notice", `You have ${move.since} this move once already. ${move.since === "changed" ? "Here it is as it now stands." : "Preview it to bring it back."}`),
      why ? h("p.notice", why) : [h("h3", "Or change it"), fields.node],
      hiddenHands(campaign),
    ],
    others: !why && {
      "Leave it out": () => draft.leaveOut(...whole),
      "Add a forgotten move after it": add,
      ...(asked && { "Change what was asked": () => editMove(draft, asked.position) }),
    },
    game: campaign.game,
    verb: why ? "Add a forgotten move after it" : "Preview",
    submit: why ? add : change,
  });
  return answer ?? null;
}

/** Changes a move that the draft adds. */
export async function editAdded(draft, edit) {
  const { after, command, body } = edit.sent;
  const fields = await moveFields(await campaignAt(draft.campaign, after), { name: command, body });
  const submit = () => draft.add({ ...edit, sent: { after, command, body: fields.read() } }, edit);
  return askInDialog(edit.label, { content: fields.node, game: draft.campaign.game, verb: "Preview", submit });
}

/** What the GM was offered then, and after those the game's other moves: an earlier edit may have made one legal. */
function forgettable(then) {
  const isPlay = ({ command, group }) => then.command(command).editable && !NEVER_FORGOTTEN.includes(group) && command !== "start-session";
  const offered = then.actions.filter((action) => isPlay(action) && !addsCharacter(action));
  const others = then.game.commands.filter(({ name, editable, needs_session }) => editable && needs_session && name.includes(".") && !offered.some(({ command }) => command === name));
  return [...offered, ...others.map(({ name, schema }) => ({ command: name, label: labelOf(verbOf(name)), example: {}, asks: schema.required, isOther: true }))];
}

/** Adds a move after the position `after`, where `words` were last said. It gives whether one was added. */
export async function addMove(draft, after, words) {
  const then = await campaignAt(draft.campaign, after);
  const whose = ({ character, choices, isOther }) => (isOther ? "Not legal then" : character && character !== "gm" && !choices.character ? characterName(then.table, character) : "The table");
  const options = forgettable(then).map((action) => ({ value: action, label: action.label, group: whose(action) }));
  const picker = pickerField({ schema: {}, label: "What was forgotten?", required: true }, { options, menu: true });
  const intro = h("p.muted", `It comes after event ${figure(after)}: ${words}`);
  async function submit() {
    const action = picker.read();
    const send = (body) => draft.add({ sent: { after, command: action.command, body }, label: [body.character && characterName(then.table, body.character), action.label].filter(Boolean).join(": ") });
    return (await startAction(then, { ...action, intro, send })) ?? null;
  }
  return (await askInDialog("Add a forgotten move", { content: [intro, picker.node], game: then.game, verb: "Next", submit })) ?? null;
}
