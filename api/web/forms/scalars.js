// Fields for one number, text or yes-or-no.

import { h } from "../ui/dom.js";
import { isAmong } from "../ui/words.js";

const LONG_TEXT = 1000;

/** A description that speaks of ids is for those who write to the API: here nobody sees one. */
export const hintOf = ({ description }) => description && !/\bids?\b/.test(description) && h("small.hint", description.replaceAll("`", ""));

export function numberField({ schema, label, value, required }) {
  // What stands may be below what can be set, as Round 0 is, and must not block the form.
  const min = Math.min(schema.minimum, value ?? Infinity);
  const input = h("input", { type: "number", min, max: schema.maximum, value, required, "aria-label": label });
  const step = (by) => () => {
    input.value = Math.max(min, Math.min(schema.maximum, Number(input.value) + by));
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
      schema.description?.toLowerCase() !== `${label.toLowerCase()}.` && hintOf(schema),
    ),
    read: () => (input.value === "" ? undefined : Number(input.value)),
  };
}

/** `taken` gives the names that it must differ from. */
export function textField({ schema, label, value, placeholder, required, taken }) {
  const long = schema.maxLength > LONG_TEXT;
  const input = h(long ? "textarea" : "input", { maxlength: schema.maxLength, rows: long && 2, placeholder, required, autocomplete: "off" });
  input.value = value ?? "";
  input.oninput = () => {
    const text = input.value.trim();
    const clash = text && taken && isAmong(text, taken()) && `“${text}” is taken. Choose another name.`;
    input.setCustomValidity(clash || (required && input.value && !text ? "Fill this in." : ""));
  };
  const read = () => input.value.trim() || undefined;
  return { node: h("div.field", h("label.field", h("span.label", label), input), hintOf(schema)), read };
}

export function booleanField({ schema, label, value }) {
  const input = h("input", { type: "checkbox", checked: value });
  return { node: h("div.field", h("label.check", input, label), hintOf(schema)), read: () => input.checked, input };
}
