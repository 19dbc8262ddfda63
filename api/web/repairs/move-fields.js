// The fields of a past move, filled in as it was sent. What the GM does not touch is sent again as it was.

import { field, propertyFields } from "../forms/field.js";
import { NEVER_ASKED } from "../forms/plan.js";
import { isOfCards } from "../forms/schema.js";
import { sourceFor } from "../forms/sources.js";
import { lookOf } from "../games/looks.js";
import { faceOf } from "../table/card.js";
import { cardsIn } from "../table/pile-contents.js";
import { h } from "../ui/dom.js";
import { entriesWhere, isEmpty, same } from "../ui/values.js";
import { byName, characterName, labelOf, verbOf } from "../ui/words.js";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20"];
// These say which thing a move is about. With another, it would be another move.
const SETTLED = [...NEVER_ASKED, "id", "request", "dispute"];

const distinct = (options) => [...new Map(options.map((option) => [option.value, option])).values()];

/** By field, whatever any offer of this command allowed then, and the value that the move has. */
function choicesOf(then, { name, body }, owner, cards) {
  const { properties } = then.command(name).schema;
  const offers = then.actions.filter((action) => action.command === name && [body.character, null].includes(action.character));
  const offered = (path) => offers.flatMap(({ choices }) => choices[path]?.options ?? []);
  const held = lookOf(then.game).spread.flatMap((pile) => then.table.characters[owner]?.piles[pile]?.cards ?? []);
  const asOption = ({ id, name: label }) => ({ value: id, label, owner });
  function options(path) {
    const values = [body[path] ?? []].flat();
    if (!isOfCards(properties[path] ?? {})) return offered(path).length ? [...values.map((value) => ({ value, label: labelOf(value) })), ...offered(path)] : [];
    const named = values.map((id) => cards.find((card) => card.id === id) ?? faceOf(then.table, owner, { id, name: labelOf(id) }));
    return [...(offered(path).length ? offered(path) : held.map(asOption)), ...named.map(asOption)];
  }
  const paths = new Set([...Object.keys(properties), ...offers.flatMap(({ choices }) => Object.keys(choices))]);
  // Any character may have been the one meant, whoever was offered the move.
  paths.delete("character");
  const choices = [...paths].map((path) => [path, { options: distinct(options(path)), optional: true }]);
  return Object.fromEntries(choices.filter(([, choice]) => choice.options.length));
}

/** Every card of an owner's that the GM may read. */
async function cardsOf(then, owner) {
  if (!then.table.characters[owner]) return [];
  const piles = await Promise.all(Object.keys(then.game.piles).map((pile) => cardsIn({ campaign: then, table: then.table, moment: then.moment }, owner, pile)));
  return piles.flat();
}

/** Real cards are named in the order that they were drawn, so each has a menu of its own. */
function drawnField(then, owner, cards, value) {
  const options = cards.toSorted(byName).map((card) => ({ value: card.id, label: card.name }));
  const named = value.map((id) => ({ value: id, label: labelOf(id) }));
  const choice = { options: distinct([...named.filter((one) => !options.some((option) => option.value === one.value)), ...options]), menu: true };
  const source = { choice: ({ schema }) => schema.type === "string" && choice };
  return field({ schema: { type: "array", items: { type: "string" } }, label: `${characterName(then.table, owner)}'s real cards`, value, source });
}

function rolledField(rolled = {}) {
  const die = { type: "string", enum: [...new Set([...DICE, ...Object.keys(rolled)])] };
  const items = { type: "object", properties: { die, result: { type: "integer", minimum: 1, maximum: 100 } }, required: ["die", "result"] };
  const value = Object.entries(rolled).flatMap(([name, results]) => [results].flat().map((result) => ({ die: name, result })));
  const list = field({ schema: { type: "array", items }, path: "rolled", label: "Real dice", value, source: {} });
  const read = () => (list.read() ?? []).reduce((all, row) => ({ ...all, [row.die]: [...(all[row.die] ?? []), row.result] }), {});
  return { node: list.node, read };
}

/** The real cards and dice that came with a move, or that it lacks. */
async function chanceFields(then, { name, body }, owner) {
  if (then.table.dealing !== "table") return { node: null, read: () => ({}) };
  const reports = verbOf(name) === "report-cards";
  const given = reports ? body.cards : body.drawn;
  const drawn = Array.isArray(given ?? []) ? { [owner]: given ?? [] } : given;
  const decks = await Promise.all(Object.keys(drawn).map(async (id) => [id, await cardsOf(then, id)]));
  const lists = decks.filter(([, cards]) => cards.length).map(([id, cards]) => [id, drawnField(then, id, cards, drawn[id])]);
  const dice = !reports && rolledField(body.rolled);
  const nodes = h("div.fields", lists.map(([, list]) => list.node), dice?.node);
  function read() {
    const cards = entriesWhere(Object.fromEntries(lists.map(([id, list]) => [id, list.read()])), (_, some) => !isEmpty(some));
    return reports ? { cards: cards[owner] ?? [] } : entriesWhere({ drawn: cards, rolled: dice.read() }, (_, value) => !isEmpty(value));
  }
  return { node: isEmpty(given) && isEmpty(body.rolled) ? h("details.fold", h("summary", "Real cards and dice"), nodes) : nodes, read };
}

/** An approval's `changes` are fields of the request that it approves. */
function schemaOf(then, { name, body }) {
  const { schema } = then.command(name);
  const request = name === "approve" && then.table.requests.find((one) => one.request === body.request);
  if (!request) return schema;
  const properties = entriesWhere(then.command(request.command).schema.properties, (one) => one in (body.changes ?? {}));
  return { ...schema, properties: { changes: { type: "object", title: "What you changed in it", properties, required: [] } } };
}

/** A move cannot name a card twice. So a card that is now played changes places with the old one, in any list that was not touched. */
function withChanges(body, changes, { properties }) {
  const ofCards = Object.keys(body).filter((one) => isOfCards(properties[one] ?? {}));
  const replaced = new Map(ofCards.filter((one) => typeof changes[one] === "string").map((one) => [changes[one], body[one]]));
  const lists = ofCards.filter((one) => Array.isArray(body[one]) && !SETTLED.includes(one));
  return { ...body, ...Object.fromEntries(lists.map((one) => [one, body[one].map((card) => replaced.get(card) ?? card)])), ...changes };
}

/** `then` is the campaign as it stood. `shown` gives what the fields hold, and `read` the whole body that comes of it. */
export async function moveFields(then, move) {
  const { name, body, withheld } = move;
  const character = body.character ?? then.table.requests.find(({ request }) => request === body.request)?.character;
  const owner = then.table.characters[character]?.owner ?? "gm";
  const schema = schemaOf(then, move);
  const isHidden = (one) => withheld && !(one in body) && (isOfCards(schema.properties[one]) || schema.required.includes(one));
  const isSettled = (one) => SETTLED.includes(one) || (one === "character" && body.character === "gm");
  const names = Object.keys(schema.properties).filter((one) => !isSettled(one) && !isHidden(one) && verbOf(name) !== "report-cards");
  const source = sourceFor(then, choicesOf(then, move, owner, await cardsOf(then, owner)));
  const fields = propertyFields({ schema, path: "", value: body, source }, names);
  const chance = await chanceFields(then, move, owner);
  const shown = () => ({ ...fields.read(), ...chance.read() });
  const untouched = shown();
  const changed = () => Object.keys({ ...untouched, ...shown() }).filter((one) => !same(shown()[one], untouched[one]));
  const [given, blank] = [names.filter((one) => one in body), names.filter((one) => !(one in body))];
  return {
    node: h(
      "div.stack",
      { onchange: fields.follow },
      h("div.fields", fields.nodesOf(given)),
      chance.node,
      blank.length > 0 && h("details.fold", h("summary", "More options"), h("div.fields", fields.nodesOf(blank))),
      withheld && h("p.hint", "What you may not see of this move stays as it was."),
    ),
    read: () => withChanges(body, Object.fromEntries(changed().map((one) => [one, shown()[one]])), schema),
    shown,
    isChanged: () => changed().length > 0,
  };
}
