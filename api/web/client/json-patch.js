// The part of RFC 6902 that the stream uses: add, remove and replace, below the document's root.

/** Changes `document` in place. */
export function applyPatch(document, operations) {
  for (const { op, path, value } of operations) {
    const steps = path.split("/").slice(1).map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    const key = steps.pop();
    const parent = steps.reduce((inner, step) => inner[step], document);
    if (Array.isArray(parent)) parent.splice(Number(key), op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
    else if (op === "remove") delete parent[key];
    // A player may have called a value "__proto__", and plain assignment would not store that.
    else Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });
  }
}
