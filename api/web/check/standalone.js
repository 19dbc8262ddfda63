// The checker as one file, which works from disk. `cardledger checker` joins this module with those that it imports.

import { fill, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { check } from "./compare.js";
import { Unusable } from "./faults.js";
import { keptIn, keptInFile } from "./kept-file.js";
import { verdictOf } from "./verdict.js";
import { checkRunner, filePicker, limitsView, verdictView } from "./view.js";

const GZIP = 0x1f;

const chosen = { export: null, originals: new Map(), kept: [] };
const runner = checkRunner(run);
const pasted = h("textarea", { rows: 3, spellcheck: "false", oninput: runner.stop });
const keptList = h("div");

async function streamOf(file) {
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  return first === GZIP ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
}

function keptInPasted() {
  try {
    return pasted.value.trim() ? [keptIn(pasted.value)] : [];
  } catch (error) {
    throw new Unusable(`The pasted text cannot be used. ${error.message}`);
  }
}

async function run(progress) {
  if (!chosen.export) throw new Unusable("Choose your export first.");
  const all = [...chosen.kept, ...keptInPasted()];
  const kept = { checkpoints: all.flatMap((one) => one.checkpoints), keys: all.flatMap((one) => one.keys) };
  const original = (campaign) => chosen.originals.has(campaign) && streamOf(chosen.originals.get(campaign));
  const findings = await check(await streamOf(chosen.export), kept, { original, progress });
  const unsettled = findings.results?.find(({ outcome }) => outcome === "parted");
  return verdictView(verdictOf(findings), unsettled && originalPicker(unsettled.campaign));
}

const originalPicker = (campaign) =>
  filePicker("Choose or drop an export of the original campaign", (file) => {
    chosen.originals.set(campaign, file);
    runner.start();
  });

function takeExport(file) {
  chosen.export = file;
  runner.stop();
  return `Chosen: ${file.name}`;
}

function useKept(kept) {
  chosen.kept = kept;
  runner.stop();
  const row = (one) =>
    h(
      "li",
      h("div", one.file, h("small", counted(one.checkpoints.length, "checkpoint"))),
      h("button", { "aria-label": `Remove ${one.file}`, onclick: () => useKept(kept.filter((other) => other !== one)) }, "Remove"),
    );
  fill(keptList, kept.length > 0 && h("ul.listing.compact", kept.map(row)));
}

async function takeKept(file) {
  const kept = await keptInFile(file);
  useKept([...chosen.kept, { ...kept, file: file.name }]);
}

const step = (title, hint, ...content) => h("section.panel.stack", h("h2", title), hint && h("p.muted", hint), content);

const steps = () => [
  step("1. Your export", "On the campaign's page, it is under Campaign, as “Export what you can see”.", filePicker("Choose or drop your export", takeExport)),
  step(
    "2. The checkpoints that you kept",
    "They are on the same screen, as “Kept checkpoints”. A file that you saved earlier is better than today's, since the host has had no way to touch it. Give as many as you have.",
    filePicker("Choose or drop your checkpoints", takeKept, { multiple: true }),
    keptList,
    h("label.stack.tight", "Or paste checkpoints from a chat", pasted),
  ),
  step("3. The verdict", null, runner.node, limitsView(true)),
];

fill(
  document.querySelector("main"),
  h("h1", "Was the history rewritten?"),
  h("p", "This file checks a Cardledger campaign against the checkpoints that you kept. It works offline, and sends nothing anywhere."),
  crypto.subtle ? steps() : h("p.notice", "Browsers withhold their cryptography from a page on plain HTTP. Save this file, and open it from your disk."),
  h("p.hint", "If you do not trust the host, do not take this file from their server. Anyone can make it from Cardledger's package or source, with “cardledger checker”."),
);
