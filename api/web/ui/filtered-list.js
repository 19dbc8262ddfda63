// A list of named things, with a box to narrow it once it is long.

import { fill, h } from "./dom.js";

const LONGEST_UNFILTERED = 8;

const plain = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();

/** `row` makes a thing's `li`. */
export function filteredList(things, row) {
  const list = h("ul.listing.named", things.map(row));
  const oninput = ({ target }) => fill(list, things.filter(({ name }) => plain(name).includes(plain(target.value.trim()))).map(row));
  return [things.length > LONGEST_UNFILTERED && h("input", { type: "search", "aria-label": "Find by name", placeholder: "Find by name", oninput }), list];
}
