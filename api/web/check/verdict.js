// The findings of a check, in words for a player.

import { counted, figure, listed, when } from "../ui/words.js";
import { Unusable } from "./faults.js";

export const NOT_COVERED = [
  "That no card was lost or doubled, and that each draw took the top of the deck.",
  "That shuffles and rolls follow from their seeds, and from your cuts.",
  "That the events make sense, and follow the game's rules.",
  "That your export holds every secret that you may read.",
  "Who made each correction, rewind and retcon, and why. This check only counts them.",
];

const SAVED_AGAIN = "If another program has saved this file, or the download went wrong, export it again.";

/** Gives `{level, title, lines, from}`. The level is `sound`, `undecided` or `failed`, and `from` the first event that may have been rewritten.
 * `fresh` is the campaign's id, if the export was asked for after every checkpoint was kept. */
export function verdictOf(findings, fresh) {
  const { fault, record } = findings;
  if (fault instanceof Unusable) return undecided("The export could not be checked", fault.message);
  if (fault) return failed("This export was altered", fault.message, SAVED_AGAIN);
  if (fresh && record.campaign !== fresh) return failed("This is another campaign's record", `The server sent the export of ${record.campaign}, and not of this one.`);
  const having = (outcome) => findings.results.filter((result) => result.outcome === outcome);
  const all = [
    ...rewritten(having("differs"), having("agrees"), record),
    ...unsigned(record),
    ...newer(having("newer"), record, fresh),
    ...damaged(having("damaged")),
    ...foreign(having("foreign"), record),
    ...otherKey(findings),
    ...parted(having("parted"), record),
    ...unchecked(record),
    ...uncompared(findings),
  ];
  const worst = all.find(({ level }) => level === "failed") ?? all[0] ?? { level: "sound", title: "History was not rewritten" };
  const lines = all.flatMap((finding) => finding.lines);
  return { ...worst, lines: worst.level === "failed" ? lines : [...lines, ...established(having("agrees"), findings)] };
}

const failed = (title, ...lines) => ({ level: "failed", title, lines: lines.filter(Boolean) });

const undecided = (title, ...lines) => ({ level: "undecided", title, lines });

const keptOn = ({ time }) => (time ? ` on ${when(time)}` : "");

const firstEvents = (count) => (count === 1 ? "Event 1" : `Events 1 to ${figure(count)}`);

const furthest = (results) => results.reduce((most, { through }) => Math.max(most, through), 0);

const byTime = (results) => results.filter(({ time }) => time).sort((a, b) => a.time.localeCompare(b.time));

function stretch({ outline }, from, through) {
  const [first, last] = [from, through].map((position) => outline.sessionAt(position));
  const place = (position, session) => `event ${figure(position)}${session === null ? "" : ` in session ${session}`}`;
  if (from === through) return `At ${place(from, first)}`;
  return `Somewhere from ${place(from, first === last ? null : first)} to ${place(through, last)}`;
}

function* rewritten(differing, agreeing, record) {
  if (!differing.length) return;
  const first = differing.reduce((a, b) => (b.through < a.through ? b : a));
  // One that was kept later may have been taken from the rewritten history, and so clears nothing.
  const cleared = furthest(agreeing.filter(({ through, time }) => through < first.through && !(time > first.time)));
  const from = cleared + 1;
  const finding = failed(
    "History was rewritten",
    `${stretch(record, from, first.through)}, the record is no longer what it was when you kept a checkpoint${keptOn(first)}. Later events may have been changed too.`,
    cleared > 0 && `${firstEvents(cleared)} did not change.`,
    first.signed && record.matchesRoot && record.signature === "good"
      ? "One key signed both versions, so keep your checkpoints: they are your evidence."
      : "The two are not known to be signed with one key, so make sure that you kept that checkpoint yourself.",
    "This is also what you see if the host restored a backup, and play went on from there.",
  );
  yield { ...finding, from };
}

function* unsigned({ matchesRoot, signature }) {
  if (!matchesRoot) yield failed("This export was altered", "Its events are not those that it was signed for.");
  if (signature === "bad" || signature === "absent") yield failed("This export was altered", "It is not signed with the key that it names.");
}

function* newer(results, record, fresh) {
  if (!results.length) return;
  const last = results.at(-1);
  const gap = `You kept a checkpoint of ${counted(last.size, "event")}${keptOn(last)}, and the export has only ${figure(record.size)}.`;
  yield fresh
    ? failed("Events are missing", gap, "The server has just made this export, so events were taken away, or a backup was restored. Ask the host.")
    : undecided("The export is older than a checkpoint", gap, "Export again. If a fresh export is as short, events are missing.");
}

function* damaged(results) {
  if (!results.length) return;
  yield failed("A kept checkpoint was changed", `The checkpoint for event ${figure(results[0].size)} does not match its own signature, so it proves nothing.`);
}

function* foreign(results, record) {
  if (!results.length) return;
  // Longer ones may be of a copy that went on from this very export.
  yield (results.every(({ size }) => size > record.size) ? undecided : failed)(
    "Your checkpoints are not of this record",
    `You brought ${counted(results.length, "checkpoint")} of another campaign (${results[0].campaign}), and this one does not say that it was imported or forked from that. ` +
      "Either you brought the wrong file, or this is not the campaign that you played.",
  );
}

function* otherKey({ record, pinned }) {
  const first = pinned.find((key) => key !== record.key.text);
  if (!first) return;
  yield undecided(
    "The record is signed with another key",
    `Your browser first saw the key ${first}, and this export has ${record.key.text}.`,
    "A host may change the key, as when moving to another server, and anyone can sign with a key of their own. Ask the host which it was.",
  );
}

function* parted(results, { outline }) {
  for (const campaign of new Set(results.map((result) => result.campaign))) {
    const { parting, shared } = outline.branches.get(campaign);
    const later = results.filter((result) => result.campaign === campaign);
    yield undecided(
      "No rewriting was found, as far as can be told",
      `This campaign was ${parting} from another (${campaign}) after event ${figure(shared)}. You kept ${counted(later.length, "checkpoint")} from later in that one, which this export can neither match nor contradict.`,
      "To settle it, the check also needs an export of that campaign that matches what you kept.",
    );
  }
}

function* unchecked({ signature }) {
  if (signature !== "unchecked") return;
  yield undecided(
    "This browser cannot check the signature",
    "It lacks Ed25519, which came with Chrome 137, Firefox 129 and Safari 17. Every hash and checkpoint was still compared, but who signed the export is not known.",
  );
}

function* uncompared({ results }) {
  if (results.length) return;
  yield undecided("There is no checkpoint to compare with", "Only a checkpoint that you kept earlier can show whether history was rewritten and signed again.");
}

/** What does hold, where nothing failed. */
function* established(agreeing, { record, results, pinned }) {
  const through = furthest(agreeing);
  if (through) {
    const [oldest] = byTime(agreeing);
    const all = agreeing.length === 2 ? "Both" : `All ${figure(agreeing.length)}`;
    const share = agreeing.length === results.length ? all : `Of ${figure(results.length)}, ${figure(agreeing.length)}`;
    yield agreeing.length === 1
      ? `${firstEvents(through)} did not change after you kept a checkpoint of them.`
      : `${share} checkpoints match. ${firstEvents(through)} did not change after you kept them.`;
    yield oldest ? `Your checkpoints begin${keptOn(oldest)}. A change made before then cannot show.` : "A change made before then cannot show.";
    if (through < record.size) yield `What follows event ${figure(through)} rests on the host's word.`;
  }
  const repairs = [...record.outline.repairs].map(([kind, count]) => counted(count, kind));
  if (repairs.length) yield `Play was repaired in the open, by ${listed(repairs)}. The log still shows what first happened, and Replay marks each repair.`;
  yield `“${record.outline.campaignName}” has ${counted(record.size, "event")}, and every hash was worked out again.`;
  if (record.signature !== "good" || pinned.some((key) => key !== record.key.text)) return;
  if (pinned.length) yield "It is signed with the key that your browser kept.";
  else if (agreeing.some(({ signed }) => signed)) yield "It is signed with the key that signed your checkpoints.";
  else yield "Its signature holds, but the key is known only from the export itself, as after a move to another server.";
}
