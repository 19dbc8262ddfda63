// With nothing selected: what the table waits for, and what the reader can do about it.

import { h } from "../ui/dom.js";
import { Draft } from "./draft.js";
import { draftView } from "./draft-view.js";
import { lessonsView } from "./lessons.js";
import { buttonRow, foldButton, moreButton, noteOn, openButton, useButton } from "./move-buttons.js";
import { answers, inGroup, isInFront, recipeOf, startsFromCard } from "./offers.js";
import { calledDecks } from "./real-cards.js";
import { standingOrderSwitch } from "./standing-orders.js";

const REST = "Rest";
const names = new Intl.ListFormat("en");

/** Where several may go, one line names them all. */
function sentenceFor(scene, waits) {
  const who = [...new Set(waits.map(({ character }) => (scene.table.characters[character]?.player ? scene.name(character) : "the GM")))];
  return waits.length === 1 ? waits[0].text : `Waiting for ${names.format(who)}.`;
}

function prompt(scene) {
  // The GM can settle for everyone, but play waits for those who are named.
  const named = scene.waits.filter(({ character }) => character !== "gm");
  const waits = scene.look.asksOthersFirst && named.length ? named : scene.waits;
  const mine = waits.filter((wait) => scene.plays(wait.character));
  const first = mine.find((wait) => wait.character === scene.focus) ?? mine[0];
  const alike = mine.filter(({ commands }) => String(commands) === String(first.commands));
  const yours = (alike.length > 1 && scene.look.forSeveral?.(first)) || first?.text;
  if (!first && scene.table.session && scene.table.characters[scene.focus]?.benched) return h("p.prompt", { tabindex: -1 }, `${scene.name(scene.focus)} is on the bench.`);
  const idle = scene.look.idle?.(scene) ?? "Play is open.";
  return h("p.prompt", { tabindex: -1, class: first && "mine" }, first && h("span.tag", "Your move"), yours ?? (waits.length ? sentenceFor(scene, waits) : idle));
}

/** A step is one tap. Whose it is goes on the button, if the reader has several to choose from. */
function stepButtons(decision, steps) {
  const { scene } = decision;
  const isShared = (action) => recipeOf(scene, action).sharedByOwner;
  const owner = (action) => scene.table.characters[action.character]?.owner;
  const distinct = steps.filter((action) => !isShared(action) || steps.find((other) => other.command === action.command && owner(other) === owner(action)) === action);
  return distinct.map((action) => {
    const several = distinct.some((other) => other.command === action.command && other.character !== action.character);
    const draft = new Draft(scene, action);
    const whose = (several || (!isInFront(scene, action) && !isShared(action))) && action.character && scene.name(action.character);
    const note = [whose, noteOn(decision, draft, draft.body())].filter(Boolean).join(" · ");
    return useButton(decision, action, {}, { note, quiet: draft.recipe.isQuiet?.(scene, action), urgent: true });
  });
}

function offerButton(decision, action) {
  const { scene } = decision;
  const draft = new Draft(scene, action);
  const urgent = action.command === "deal" || scene.waits.some((wait) => wait.commands.length <= 2 && answers(wait, action) && scene.plays(wait.character));
  return openButton(decision, action, { urgent, note: draft.recipe.summary?.(scene, action) });
}

/** One button for each value of the first thing to choose. */
function openers(decision, action) {
  const { opener } = recipeOf(decision.scene, action);
  const button = ({ value, label }) => openButton(decision, action, { label, values: { [opener.field]: value } });
  return h("div.option-field.even", { key: action.command, role: "group", "aria-label": action.label }, h("span.field-name", opener.label), h("div.picks", action.choices[opener.field].options.map(button)));
}

const isMinor = (scene, action) => recipeOf(scene, action).isMinor?.(action);

/** The moves of the character in front. */
function ownMoves(decision, steps, last) {
  const { scene } = decision;
  const own = inGroup(scene, "action", "card").filter((action) => isInFront(scene, action) && !startsFromCard(scene, action) && !steps.includes(action) && !isMinor(scene, action));
  const rests = inGroup(scene, "rest").filter((action) => isInFront(scene, action));
  const standing = own.find((action) => recipeOf(scene, action).isStanding?.(scene, action));
  const opened = own.filter((action) => recipeOf(scene, action).opener);
  const buttons = [
    own.filter((action) => action !== standing && !opened.includes(action)).map((action) => offerButton(decision, action)),
    rests.length > 0 && foldButton(decision, REST),
    last,
  ];
  if (decision.unfolded === REST && rests.length) return buttonRow(rests.map((action) => offerButton(decision, action)), foldButton(decision, REST));
  const rows = opened.map((action) => openers(decision, action));
  const draft = standing && new Draft(scene, standing, decision.values);
  return [draft && draftView(decision, draft, { tools: moreButton(decision, draft) }), rows, buttonRow(buttons)];
}

export function nextStep(decision) {
  const { scene, isOnlyWatching } = decision;
  const { focus } = scene;
  const acting = focus && !isOnlyWatching;
  const isAwaited = (action) => scene.waits.some((wait) => answers(wait, action) && (scene.plays(wait.character) || (acting && wait.character === focus)));
  const steps = inGroup(scene, "step").filter((action) => isAwaited(action) || (acting && isInFront(scene, action)));
  const rulings = inGroup(scene, "ruling").filter((action) => isInFront(scene, action));
  const minor = acting ? inGroup(scene, "action", "card").filter((action) => isInFront(scene, action) && isMinor(scene, action)) : [];
  const forTable = inGroup(scene, "table");
  const byCard = acting ? inGroup(scene, "card").filter((action) => isInFront(scene, action) && startsFromCard(scene, action)) : [];
  const cue = byCard.map((action) => recipeOf(scene, action).cue?.(scene, action)).find(Boolean);
  const button = (action) => offerButton(decision, action);
  const actFor = isOnlyWatching && h("button.move", { onclick: () => decision.change({ actsFor: focus }) }, `Act for ${scene.name(focus)}`);
  const drawing = calledDecks(scene.table).map(({ character }) => scene.name(character));
  // The step that ends a turn comes after the turn's moves, and any other before them.
  const closing = acting ? steps.filter((action) => recipeOf(scene, action).endsTurn) : [];
  return [
    prompt(scene),
    drawing.length > 0 && h("p.instruction", `Still to name their cards: ${names.format(drawing)}.`),
    h("div.situation", scene.table.session && scene.look.situation?.(scene)),
    cue && h("p.instruction", cue),
    buttonRow(stepButtons(decision, steps.filter((action) => !closing.includes(action))), standingOrderSwitch(decision)),
    acting && ownMoves(decision, steps, stepButtons(decision, closing)),
    lessonsView(scene, byCard.filter((action) => recipeOf(scene, action).taughtAhead).map((action) => recipeOf(scene, action).lesson())),
    h("div.rulings", buttonRow(rulings.map(button), actFor, forTable.map(button), minor.map(button))),
  ];
}
