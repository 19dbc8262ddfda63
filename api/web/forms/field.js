// A form's field for any JSON Schema. A field is `{node, read}`, and `read` gives undefined for "left out".
//
// A spec has `schema`, `path` (dotted, without list indices), `label`, `value`, `required` and `source`,
// which knows the options of id-valued fields (see sources.js). An object's may have `fields`, with more of the spec for a
// property. With `editing` or `follows`, the field edits something that exists (see editing.js).

import { h } from "../ui/dom.js";
import { labelOf } from "../ui/words.js";
import { changesOnly, followingField } from "./editing.js";
import { fieldsOfProperties, listField, mapField, objectField } from "./groups.js";
import { pickerField } from "./pickers.js";
import { booleanField, numberField, textField } from "./scalars.js";
import { isPatch, narrowed } from "./schema.js";

const YES_OR_NO = [{ value: true, label: "Yes" }, { value: false, label: "No" }];

const finiteOptions = (schema) =>
  schema.type === "boolean" ? YES_OR_NO : schema.enum?.map((value) => ({ value, label: labelOf(value) }));

export function field(given) {
  const spec = { ...given, schema: narrowed(given.schema) };
  const { schema, source } = spec;
  if (spec.follows) return followingField(spec, field);
  if (spec.editing && !(spec.patch || isPatch(schema))) return changesOnly(field({ ...spec, editing: false }), schema);
  // A null that stands, such as "no weapon", is no gap for the default to fill.
  if (spec.value === undefined) spec.value = schema.default;
  const own = source.field?.(spec);
  if (own) return own;
  const choice = source.choice?.(spec);
  if (choice) return pickerField(spec, choice);
  if (schema.anyOf) return unionField(spec);
  if (schema.type === "boolean" && spec.value != null) return booleanField(spec);
  const options = finiteOptions(schema.items ?? schema);
  if (options) return pickerField(spec, { options, optional: schema.nullable });
  if (schema.type === "array") return listField(spec, field);
  if (schema.type === "object") return schema.properties ? objectField(spec, field) : mapField(spec, field);
  return schema.type === "integer" ? numberField(spec) : textField(spec);
}

/** A field for each named property of an object. */
export const propertyFields = (spec, names) => fieldsOfProperties(spec, field, names);

/** A few named values, or else a number or a text. */
function unionField(spec) {
  const open = spec.schema.anyOf.filter((kind) => !finiteOptions(kind));
  if (open.length > 1) {
    const text = textField({ ...spec, schema: { maxLength: open[0].maxLength } });
    return { node: text.node, read: () => (/^(0|-?[1-9]\d{0,5})$/.test(text.read()) ? Number(text.read()) : text.read()) };
  }
  const options = spec.schema.anyOf.flatMap((kind) => finiteOptions(kind) ?? []);
  if (!open.length) return pickerField(spec, { options });
  const other = { value: Symbol(), label: open[0].type === "integer" ? "A number" : "A name" };
  const isOther = spec.value != null && !options.some(({ value }) => value === spec.value);
  const picker = pickerField({ ...spec, value: isOther ? other.value : spec.value }, { options: [...options, other] });
  const typed = field({ ...spec, schema: open[0], label: other.label, value: isOther ? spec.value : undefined, required: true });
  const rest = h("fieldset", { hidden: !isOther, disabled: !isOther }, typed.node);
  picker.node.addEventListener("change", () => (rest.hidden = rest.disabled = picker.read() !== other.value));
  return { node: h("div.stack.tight", picker.node, rest), read: () => (rest.hidden ? picker : typed).read() };
}
