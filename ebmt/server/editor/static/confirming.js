// Confirming a row, and undoing that.

import { complain, counted, element, say } from "./dom.js";
import { canUndo } from "./job.js";
import { Unanswered, post } from "./server.js";

const busy = new WeakSet();

const nameOf = (row) => `Row ${row.number + 1}`;

/** Check a row and learn it. Warnings stop it once. Tells whether it now stands confirmed. */
export async function confirmRow(job, row, { learn = true } = {}) {
  if (row.confirmed) return true;
  const { target, unanswered } = row;
  const accepted = (row.warnings ?? []).map(({ message }) => message);
  return attempt(job, row, "Not confirmed", async () => {
    job.update(row, { unanswered: true });
    const asked = { ...taught(job, row), target, accepted, learn };
    const outcome = await post("/editor/confirm", asked).catch((error) => {
      if (!(error instanceof Unanswered)) row.unanswered = unanswered;
      throw error;
    });
    const { warnings, confirmed, unlearned, receipts, words } = outcome;
    const isUnchanged = row.target === target; // The user may have typed on.
    job.update(row, {
      ...(confirmed ? { receipts, unlearned, unanswered: false } : { unanswered }),
      ...(isUnchanged && { warnings, confirmed }),
    });
    job.refresh(words, (other) => other.number > row.number);
    announce(job, row, outcome);
    return row.confirmed;
  });
}

function announce(job, row, { confirmed, unlearned, warnings }) {
  const count = counted(warnings.length, "warning");
  if (!confirmed) return complain(`${nameOf(row)} has ${count}. Mend it, or confirm it again.`);
  const learning = unlearned ? `, but not learned: ${unlearned}` : " and learned";
  const onclick = () => undoRow(job, row);
  const undo = element("button", { onclick }, `Undo row ${row.number + 1}`);
  say(`${nameOf(row)} is confirmed${learning}. `, undo);
}

/** Take back what a row taught the memory. Its text stays. */
export async function undoRow(job, row) {
  if (!canUndo(row)) return;
  await attempt(job, row, "Not undone", async () => {
    if (row.receipts.length || row.unanswered) {
      const { words } = await post("/editor/undo", taught(job, row));
      job.refresh(words, (other) => other !== row);
    }
    job.update(row, { confirmed: false, receipts: [], unanswered: false, warnings: null });
    say(`${nameOf(row)} is no longer confirmed, and what it taught is undone.`);
  });
}

/** A repetition that was confirmed later keeps the pair, so it takes the receipts over. */
function taught(job, row) {
  const isAfter = (mine) => (its) =>
    its.japanese === mine.japanese && its.english === mine.english && its.date > mine.date;
  for (const receipt of row.receipts) {
    const heir = job.rows.find((other) => other !== row && other.receipts.some(isAfter(receipt)));
    if (heir) job.update(heir, { receipts: [...heir.receipts, receipt] });
  }
  return { row: `${job.id}/${row.number}`, source: row.source, to: job.to, receipts: row.receipts };
}

/** One at a time for each row, so that a second press stores nothing. */
async function attempt(job, row, failure, action) {
  if (busy.has(row)) return false;
  busy.add(row);
  say(`${nameOf(row)}…`);
  job.update(row, { problem: "" });
  try {
    return await action();
  } catch (error) {
    job.update(row, { problem: `${failure}: ${error.message}` });
    complain(`${nameOf(row)}. ${row.problem}`);
    return false;
  } finally {
    busy.delete(row);
  }
}
