// Fields for one number, text or yes-or-no.

import { h } from "../ui/dom.js";
import { slugOf } from "../ui/words.js";

const LONG_TEXT = 1000;

export const isSlug = (schema) => Boolean(schema.pattern?.startsWith("^[a-z0-9]"));

/** A description that speaks of ids is for those who write to the API: here nobody sees one. */
export const hintOf = ({ description }) => description && !/\bids?\b/.test(description) && h("small.hint", description.replaceAll("`", ""));

export function numberField({ schema, label, value, required }) {
  const input = h("input", { type: "number", min: schema.minimum, max: schema.maximum, value, required, "aria-label": label });
  const step = (by) => () => {
    input.value = Math.max(schema.minimum, Math.min(schema.maximum, Number(input.value) + by));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // The keyboard has the arrow keys for this, so the buttons are no tab stops.
  const stepper = (by, sign) => h("button", { tabindex: -1, "aria-hidden": true, onclick: step(by) }, sign);
  return {
    node: h(
      "div.field.number",
      { class: schema.description && "hinted" },
      h("span.label", label),
      h("div.stepper", stepper(-1, "−"), input, stepper(1, "+")),
      hintOf(schema),
    ),
    read: () => (input.value === "" ? undefined : Number(input.value)),
  };
}

/** Where the API wants an id that no list offers, a person gives the name and the id is made from it. */
export function textField({ schema, label, value, placeholder, required }) {
  const long = schema.maxLength > LONG_TEXT;
  const input = h(long ? "textarea" : "input", { maxlength: schema.maxLength, rows: long && 2, placeholder, required, autocomplete: "off" });
  input.value = value ?? "";
  const read = () => {
    const text = input.value.trim();
    return (isSlug(schema) ? slugOf(text) : text) || undefined;
  };
  return { node: h("div.field", h("label.field", h("span.label", label), input), hintOf(schema)), read };
}

export function booleanField({ schema, label, value }) {
  const input = h("input", { type: "checkbox", checked: value });
  return { node: h("div.field", h("label.check", input, label), hintOf(schema)), read: () => input.checked, input };
}
