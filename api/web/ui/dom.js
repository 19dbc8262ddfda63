// Builds nodes, and brings nodes on the page up to date. Strings only ever become text.

const HANDLERS = ["onclick", "onchange", "oninput"];

/** `h("button.primary", {onclick}, "Play")`. The attributes are optional, and empty children are skipped. */
export const h = (spec, ...rest) => build((tag) => document.createElement(tag), spec, rest);

export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const node = create(tag);
  const { class: more, key, style = {}, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  const names = [...classes, more].flat().filter(Boolean);
  if (names.length) node.setAttribute("class", names.join(" "));
  if (key != null) node.dataset.key = key;
  if (tag === "button") node.type = "button";
  for (const [property, value] of Object.entries(style)) node.style.setProperty(property, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...nodesOf(rest));
  return node;
}

const nodesOf = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

/** Replace an element's children with these very nodes. */
export const fill = (element, ...children) => element.replaceChildren(...nodesOf(children));

/** Make an element's children look like these. Nodes that stay keep their focus, and a tap under way. */
export function patch(element, ...children) {
  const spare = [...element.childNodes];
  const wanted = nodesOf(children).map((node) => {
    const index = spare.findIndex((old) => alike(old, node));
    return index < 0 ? node : morph(spare.splice(index, 1)[0], node);
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  });
}

const alike = (a, b) =>
  a.nodeName === b.nodeName && a.dataset?.key === b.dataset?.key && a.classList?.[0] === b.classList?.[0];

/** Stands, in a patch, for the element that is there already. */
export const unchanged = (spec) => h(spec, { "data-unchanged": "" });

function morph(old, node) {
  if (node.dataset?.unchanged === "") return old;
  if (node instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    // The Content-Security-Policy allows a style through the object model alone.
    if (name === "style") old.style.cssText = node.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) old[handler] = node[handler];
  const chosen = node.value;
  patch(old, [...node.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = chosen;
  return old;
}
