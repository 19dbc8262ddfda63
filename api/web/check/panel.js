// The check on the Campaign screen: one tap where the browser allows it, and the way to do without this page.

import { hrefOf } from "../client/address.js";
import { asBlob, coalesced, request } from "../client/api.js";
import { tokenFor } from "../client/seats.js";
import { fill, h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { fileStem, saveFile } from "../ui/sharing.js";
import { counted, figure } from "../ui/words.js";
import { check } from "./compare.js";
import { keepLatest } from "./keeper.js";
import { keptInFile, keptText } from "./kept-file.js";
import { keep, keptElsewhere, keptFor, replaceKey, setAside, storeEvents } from "./store.js";
import { verdictOf } from "./verdict.js";
import { checkRunner, filePicker, limitsView, verdictView } from "./view.js";

const exportStream = (id, token) => request(`v1/campaigns/${encodeURIComponent(id)}/export`, { token, read: (answer) => answer.body });

/** Of a campaign that this one came from, if this browser has a seat there that still works. */
const originalStream = (id) => tokenFor(id) && exportStream(id, tokenFor(id)).catch(() => null);

// What is already kept must be usable whatever the server answers now.
const tryKeeping = (campaign) => keepLatest(campaign).catch(() => {});

/** Buttons for what only the player can judge, and would otherwise trouble every later check. */
function remedies({ record, results, pinned }, verdict, checkAgain) {
  const button = (label, deed) => h("button", { onclick: () => deed().then(checkAgain) }, label);
  const useless = results.filter(({ outcome }) => outcome === "foreign" || outcome === "damaged");
  const newKey = verdict.level !== "failed" && pinned.some((key) => key !== record.key.text);
  return [
    useless.length > 0 && button("It was a mistake: leave those checkpoints out", () => setAside(useless)),
    newKey && button("The host has confirmed it: trust the new key", () => replaceKey(record.campaign, record.key.text)),
  ];
}

function runnerFor(campaign) {
  const runner = checkRunner(async (progress) => {
    // These are read first, so that none of them can be newer than the export.
    const [kept, nearby] = await Promise.all([keptFor(campaign.id), keptElsewhere(campaign.id)]);
    const findings = await check(await exportStream(campaign.id, campaign.token), kept, { nearby, original: originalStream, progress });
    tryKeeping(campaign);
    const verdict = verdictOf(findings, campaign.id);
    return verdictView(
      verdict,
      verdict.from && h("p", h("a", { href: hrefOf(campaign.place("replay", { at: verdict.from })) }, `Replay from event ${figure(verdict.from)}`)),
      findings.record?.campaign === campaign.id && h("div.buttons", remedies(findings, verdict, runner.start)),
    );
  });
  return runner;
}

/** A line on what is kept, which stays up to date for as long as it is on the page. */
function keptLine(campaign) {
  const line = h("p.muted");
  const draw = coalesced(async () => {
    try {
      const { checkpoints } = await keptFor(campaign.id);
      const last = checkpoints.findLast((checkpoint) => checkpoint.campaign === campaign.id);
      const held = `It has ${counted(checkpoints.length, "checkpoint")}${last ? `, up to event ${figure(last.size)}` : ""}.`;
      fill(line, `This browser keeps checkpoints by itself, and another after each check, so that you can tell if history is rewritten later. ${held}`);
    } catch (error) {
      fill(line, `This browser cannot keep checkpoints: ${error.message} Save the latest checkpoint yourself after each session.`);
    }
  });
  const changed = () => (line.isConnected ? draw() : storeEvents.removeEventListener("change", changed));
  storeEvents.addEventListener("change", changed);
  draw();
  return line;
}

function downloads(campaign) {
  const stem = () => fileStem(campaign.table.name);
  const button = (label, save) => h("button", { onclick: guarded(save) }, label);
  async function saveKept() {
    await tryKeeping(campaign);
    const day = new Date().toLocaleDateString("sv");
    saveFile(`${stem()} (checkpoints, ${day}).txt`, new Blob([keptText(await keptFor(campaign.id))]));
  }
  return {
    checker: button("↓ The checker", async () => saveFile("cardledger-checker.html", await request("checker.html", { read: asBlob }))),
    export: button("↓ Your export", async () => saveFile(`${stem()}.jsonl`, await campaign.get("/export", {}, { read: asBlob }))),
    kept: button("↓ Kept checkpoints", saveKept),
  };
}

const fold = (title, ...content) => h("details.fold", h("summary", title), h("div.stack.tight", content));

export function checkPanel(campaign) {
  const runner = crypto.subtle && runnerFor(campaign);
  async function bring(file) {
    const kept = await keptInFile(file);
    await keep(campaign.id, kept);
    runner?.stop();
    const ofOthers = kept.checkpoints.every((checkpoint) => checkpoint.campaign !== campaign.id);
    return `This browser now has the ${counted(kept.checkpoints.length, "checkpoint")} of ${file.name}.${ofOthers ? " That file is of another campaign, as after a move or a fork." : ""}`;
  }
  const byFile = [
    h("p", "The same check is one file that works offline. Save these three, open the checker in a browser on a computer, and give it the other two."),
    h("div.buttons", Object.values(downloads(campaign))),
    h("p.hint", "A host who would cheat could change this page, what it has kept, and the checker that it hands out. To be safe from that, save your checkpoints after each session, and get the checker from someone you trust: “cardledger checker” makes it from the package or the source."),
  ];
  return h(
    "section.panel.stack",
    { "aria-label": "Check the record" },
    h("h2", "Was the history rewritten?"),
    keptLine(campaign),
    runner?.node ?? [h("p.notice", "This page is on plain HTTP, where browsers withhold the cryptography that the check needs."), byFile],
    h(
      "div",
      runner && fold("Check without trusting this page", byFile),
      fold(
        "Save or bring checkpoints",
        h("p", "A browser may clear what it keeps. Save a copy now and then, and bring it here on another device, or after the campaign has moved."),
        h("div.buttons", downloads(campaign).kept),
        filePicker("Choose or drop a file of checkpoints", bring, { multiple: true }),
      ),
      limitsView(false),
    ),
  );
}
