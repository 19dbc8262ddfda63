// The commands whose forms need more than their schemas say.
//
// To an action they may add `intro`, `verb`, `settled` and `folded` (fields to hide, or to fold away), `foldTitle`, and
// `fields` (more of a field's spec, by name). With `editing`, the example is the thing as it stands and only changes are
// sent; `about` then names a field that only says which thing.

import { unguessableWords } from "../client/cuts.js";
import { addsCharacter, NEVER_ASKED } from "../forms/plan.js";
import { isOfCards } from "../forms/schema.js";
import { lookOf } from "../games/looks.js";
import { commandsOf } from "../replay/lines.js";
import { faceOf } from "../table/card.js";
import { h } from "../ui/dom.js";
import { entriesWhere, isEmpty } from "../ui/values.js";
import { characterName, fieldLabel, figure, labelOf, memberName, phrase, unusedName, verbOf } from "../ui/words.js";

/** The names of the characters at the table, but for one. */
const namesBesides = (campaign, id) => Object.entries(campaign.table.characters).flatMap(([other, { name }]) => (other === id ? [] : name));

/** The GM sees the request's own form, and what they alter in it becomes the `changes`. */
function approve(campaign, action) {
  const { command, body } = campaign.table.requests.find(({ request }) => request === action.example.request);
  const requested = campaign.command(command).schema;
  const fields = entriesWhere(requested.properties, (name) => name !== "character" && !NEVER_ASKED.includes(name));
  const properties = entriesWhere(fields, (_, schema) => !isOfCards(schema));
  const owner = campaign.table.characters[body.character]?.owner;
  const faces = (ids) => [ids ?? []].flat().map((id) => faceOf(campaign.table, owner, { id, name: labelOf(id) }));
  const told = (name) => {
    if (isOfCards(fields[name])) return faces(body[name]);
    return name === "target" && body.target in campaign.table.characters ? characterName(campaign.table, body.target) : body[name];
  };
  const line = (name) => !isEmpty(told(name)) && h("li", fieldLabel(name), h("b", told(name) === true ? "Yes" : phrase(told(name))));
  const required = requested.required.filter((name) => name in properties);
  return {
    intro: h("ul.listing.compact", Object.keys(fields).map(line)),
    foldTitle: "Change it first",
    verb: "Approve",
    settled: isEmpty(properties) ? ["request", "changes"] : ["request"],
    fields: { changes: { schema: { type: "object", properties, required }, value: body, label: "Change the request", editing: true, patch: true } },
  };
}

function rewind(campaign, action) {
  if (action.settled) return {};
  const option = ([first]) => ({ value: first.command.position - 1, label: `Before #${figure(first.command.position)}: ${first.text}` });
  const options = commandsOf(campaign.recent).map(option).filter(({ value }) => value > 0).reverse();
  return {
    intro: h("p.muted", "Play goes back, and what is taken back stays in the log. To go further, find the moment in Replay."),
    choices: { to: { options } },
    fields: { to: { schema: {}, label: "Go back to" } },
  };
}

/** A sheet's values, under the names by which commands set them. */
const standingSheet = ({ table, game }, id) => ({ ...table.characters[id].sheet, ...(id !== "gm" && lookOf(game).amendable?.(table.characters[id].sheet)) });

/** A value such as health is amended by its maximum. */
function amend(campaign, { character, schema, asks, choices, settled }) {
  if (settled) return {};
  const sheet = standingSheet(campaign, character);
  const standing = Object.keys(schema.properties).flatMap((field) => (field in sheet ? [[field, sheet[`max_${field}`] ?? sheet[field]]] : []));
  const maxima = Object.keys(schema.properties).filter((field) => `max_${field}` in sheet);
  const seldom = ["name", "extras", "deck", "more_copies", "add_cards", "remove_cards"];
  return {
    example: { ...Object.fromEntries(standing), character, name: campaign.table.characters[character].name },
    asks: [...asks, ...Object.keys(schema.properties)].filter((field) => field !== "character" && !seldom.includes(field)),
    // A unit plays from the GM's cards, and a card can be copied only by one who may see it.
    settled: [campaign.table.characters[character].owner !== character && "deck", !choices["more_copies.card"] && "more_copies", "change_extras"],
    foldTitle: "Cards, name and extras",
    folded: ["more_copies", "remove_cards"],
    fields: {
      ...Object.fromEntries(maxima.map((field) => [field, { label: `Maximum ${field}` }])),
      name: { taken: () => namesBesides(campaign, character) },
      deck: { label: "A new deck", blank: "Keep the present one" },
    },
    editing: true,
  };
}

/** The specs of a correction's fields. Its values start as they stand. */
export const correctionFields = (campaign) => ({
  character: { label: "Whose sheet", blank: "Nobody's", optional: true },
  set: { follows: { neighbour: "character", standing: (id) => standingSheet(campaign, id) } },
  set_table: { value: campaign.table.table, editing: true, folded: true },
});

function handOver({ table }, { character, choices }) {
  const { player } = table.characters[character];
  const options = choices.player.options.filter(({ value }) => value !== player);
  return {
    intro: h("p.muted", `${player ? memberName(table, player) : "The GM"} runs this character now. Whoever takes over sees their secrets too.`),
    example: { character },
    choices: { player: { options } },
    fields: { player: { label: "To whom", required: true } },
  };
}

function gmDeck({ table }, { example }) {
  if (!table.characters.gm) return { example: { hand_size: example.hand_size }, fields: { deck: { value: example.deck } } };
  return { example: { hand_size: example.hand_size }, fields: { deck: { label: "A new deck", blank: "Keep the present one" } }, editing: true };
}

function location(campaign, { choices }) {
  const { locations } = campaign.table.table;
  const taken = () => Object.values(campaign.table.table.locations).map(({ name }) => name);
  if (!choices.id) return { fields: { name: { taken }, safe: { value: false } } };
  const standing = (field) => [field, { follows: { neighbour: "id", standing: (id) => locations[id][field] } }];
  const only = choices.id.options.length === 1 && choices.id.options[0].value;
  return {
    example: only ? { id: only } : {},
    fields: { id: { label: "Which", required: true }, ...Object.fromEntries(["name", "safe", "tags"].map(standing)) },
    editing: true,
    about: "id",
  };
}

/** A second Brigand is offered as "Brigand 2", and no two may share a name. */
function newCharacter(campaign, { example }) {
  const taken = () => namesBesides(campaign);
  return { example: { ...example, ...(example.name && { name: unusedName(example.name, taken()) }) }, fields: { name: { taken } } };
}

const cut = () => ({
  intro: h("p.muted", "The deck's next shuffle will depend on these words. This browser keeps them, under Campaign, so that you can check it later."),
  verb: "Cut",
  fields: { entropy: { value: unguessableWords() } },
});

const TAILORS = {
  approve,
  rewind,
  "amend-character": amend,
  "assign-character": handOver,
  "change-settings": () => ({ editing: true }),
  "cut-deck": cut,
  "set-gm-deck": gmDeck,
  "set-location": location,
  decline: () => ({ verb: "Decline", settled: ["request"] }),
  correct: (campaign) => ({ example: {}, character: null, fields: correctionFields(campaign) }),
};

export function tailored(campaign, action) {
  const tailor = addsCharacter(action) ? newCharacter : TAILORS[verbOf(action.command)];
  return { ...action, ...tailor?.(campaign, action) };
}
