// One offer being filled in on the table. It holds only what the person has chosen, or can see to be chosen.

import { narrowed } from "../forms/schema.js";
import { entriesWhere } from "../ui/values.js";
import { labelOf } from "../ui/words.js";
import { cardsInFront, keyOf, recipeOf } from "./offers.js";

// An example has these only so as to be accepted.
const SAMPLES = ["drawn", "rolled", "expected_position"];

const isNothing = ({ value }) => value === null || value === false;

/** The choice that a schema implies, if it has few values. */
function impliedChoice(name, schema) {
  if (schema.type === "boolean") return { options: [{ value: false }, { value: true, label: labelOf(name) }] };
  return schema.enum && { options: schema.enum.map((value) => ({ value, label: labelOf(value) })) };
}

export class Draft {
  /** `chosen` has a value for some fields. Any that the offer does not allow now is left out. */
  constructor(scene, action, chosen = {}) {
    Object.assign(this, { scene, action, recipe: recipeOf(scene, action), key: keyOf(scene, action) });
    const { properties, required } = scene.campaign.command(action.command).schema;
    const schemaOf = (name) => narrowed(properties[name] ?? {});
    const implied = Object.fromEntries(action.asks.map((name) => [name, impliedChoice(name, schemaOf(name))]));
    const choices = { ...implied, ...action.choices, ...this.recipe.fields?.(scene, action) };
    const inFront = cardsInFront(scene).map(({ id }) => id);
    const owner = scene.table.characters[scene.focus]?.owner;

    /** Each has `name` and `options`, and perhaps `min` and `max` if it takes `many`. */
    this.fields = Object.entries(choices)
      .filter(([name, choice]) => choice && !name.includes("."))
      .map(([name, choice]) => ({
        name,
        many: choice.min != null || choice.max != null,
        optional: choice.options.some(isNothing) || choice.min === 0,
        ofCards: Boolean(choice.options[0]?.owner),
        fromHand: choice.options.length > 0 && choice.options.every((option) => option.owner === owner && inFront.includes(option.value)),
        ...choice,
      }));
    const unmet = action.asks.filter((name) => !(name in choices && choices[name] !== undefined));
    this.texts = unmet.filter((name) => schemaOf(name).type === "string" && !required.includes(name));
    this.needsForm = unmet.length > this.texts.length;
    const aimed = schemaOf("target").format === "character" ? "target" : null;
    /** The field whose options are the buttons that send it. */
    this.final = this.fields.find(({ name }) => name === (this.recipe.final ?? aimed));

    // A field's default, and a switch as the example has it, start chosen. Cards and targets never do.
    const defaults = Object.fromEntries(this.fields.map(({ name }) => [name, schemaOf(name).default]).filter(([, value]) => typeof value === "string"));
    const switches = entriesWhere(action.example, (name) => implied[name] && !action.choices[name]);
    const wanted = { ...defaults, ...switches, ...this.recipe.start?.(scene, action), ...chosen };
    this.values = entriesWhere(wanted, (name) => this.texts.includes(name));
    for (const field of this.fields) {
      const allowed = [wanted[field.name]].flat().filter((one) => field.options.some(({ value }) => value === one));
      if (this.isForced(field)) allowed[0] = field.options[0].value;
      if (allowed.length) this.values[field.name] = field.many ? allowed.slice(0, field.max) : allowed[0];
    }
  }

  /** A field with one value says only which offer this is. A payment is always the person's to select. */
  isForced({ name, options, many, optional, ofCards }) {
    return options.length === 1 && !many && !optional && (!ofCards || name === "card") && name !== this.final?.name;
  }

  picked(field) {
    return [this.values[field.name] ?? []].flat();
  }

  /** The values with one option switched. A full list takes no more, so that no earlier pick is lost unseen. */
  toggled(field, value) {
    const picked = this.picked(field);
    const others = picked.filter((one) => one !== value);
    const adding = others.length === picked.length;
    if (!field.many) return { ...this.values, [field.name]: adding ? value : null };
    if (field.max === 1) return { ...this.values, [field.name]: adding ? [value] : [] };
    return { ...this.values, [field.name]: adding && picked.length < (field.max ?? Infinity) ? [...picked, value] : others };
  }

  /** The fields that must be filled before it can be sent. */
  get missing() {
    return this.fields.filter((field) => field !== this.final && !field.optional && this.picked(field).length < (field.min ?? 1));
  }

  get isReady() {
    return this.missing.length === 0 && !this.recipe.lacks?.(this.values);
  }

  /** Whether there is nothing to choose, apart from any words. */
  get isPlain() {
    return !this.needsForm && this.fields.every((field) => this.isForced(field));
  }

  body(more = {}) {
    const { example, choices, asks } = this.action;
    const settled = entriesWhere(example, (name) => !SAMPLES.includes(name) && !(name in choices) && !asks.includes(name));
    const body = { ...settled, ...entriesWhere({ ...this.values, ...more }, (_, value) => value !== null && value !== "") };
    return this.recipe.finish?.(body, this.action) ?? body;
  }
}
