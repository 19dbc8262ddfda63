// Which of a member's many legal actions go where.

import { verbOf } from "../ui/words.js";

// These are about a line of the log or a dispute, and are offered there.
const ELSEWHERE = ["open-dispute", "add-statement", "withdraw-dispute", "rule-dispute", "unseal"];
const REPAIRS = ["cancel-pending", "rewind", "correct"];
const PAPERWORK = ["amend-character", "assign-character", "retire-character"];

const isCommon = (action) => !action.command.includes(".") || PAPERWORK.includes(verbOf(action.command));

// Ending, undoing and reporting go after the things to do.
const comesLast = (action) => /^(end-|undo$|report-cards$)/.test(verbOf(action.command));

export const isJoining = (action) => verbOf(action.command) === "add-character";

export const answers = (wait, action) =>
  wait.commands.includes(action.command) && (wait.character === "gm" || [wait.character, null].includes(action.character));

function groupOf(scene, focus, action) {
  const { campaign, table } = scene;
  const waits = table.waiting_for.filter((wait) => answers(wait, action));
  const { character, command } = action;
  if (ELSEWHERE.includes(command)) return "elsewhere";
  if (campaign.isGm && waits.some((wait) => wait.character === "gm")) return "board";
  if (command === "undo") return focus && !campaign.isGm ? "character" : "repairs";
  if (REPAIRS.includes(command)) return "repairs";
  if (character && !action.choices.character && (campaign.isGm || scene.plays(character))) {
    if (![focus, table.characters[focus]?.owner].includes(character)) return "elsewhere";
    if (isCommon(action)) return command === "report-cards" ? "character" : "more";
    // One that is about a single card is reached by tapping the card, unless the table waits for just that.
    const aboutCard = action.choices.card?.options.length === 1 && action.label.includes(action.choices.card.options[0].label);
    if (aboutCard && !waits.some((wait) => wait.commands.length === 1)) return "elsewhere";
    if (waits.length && !comesLast(action)) return "awaited";
    return campaign.command(command).sender === "gm" ? "gmOnCharacter" : "character";
  }
  if (isCommon(action)) return character ? "cuts" : "record";
  return campaign.command(command).needs_session ? "table" : "setup";
}

/** The actions by group, while the character `focus` is in front. */
export function grouped(scene, focus) {
  const names = ["elsewhere", "board", "repairs", "more", "awaited", "gmOnCharacter", "character", "cuts", "record", "table", "setup"];
  const groups = Object.fromEntries(names.map((name) => [name, []]));
  for (const action of scene.actions.toSorted((a, b) => comesLast(a) - comesLast(b))) groups[groupOf(scene, focus, action)].push(action);
  return groups;
}
