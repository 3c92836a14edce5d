// A job: its rows and their state. Changes go through `update`, which saves and announces them.

import { saveRows } from "./store.js";

export const WEAK = 0.5; // Confidence. A warning about meaning holds a draft below it.
const UNKNOWN_OUTCOME = "This row may have been learned. Confirm it again, or undo it.";

const NEW_ROW = {
  target: "",
  draft: null, // The server's, with its evidence.
  drafted: 0, // When.
  stale: false, // Whether the memory has changed under the draft.
  edited: false, // Whether the target is the user's own. If so, no draft replaces it.
  earlier: [], // The user's own targets that a suggestion has replaced.
  warnings: null, // Of the target, once it has been checked.
  joined: false, // Whether an earlier row has taken it in.
  alone: null, // If it has taken later rows in: its own source and tags, and their numbers.
  problem: "", // Why the last thing that was tried failed.
  confirmed: false,
  unlearned: "", // Why it was confirmed but not learned.
  receipts: [], // The server's, for undoing what it taught the memory.
  unanswered: false, // Whether a confirmation was sent whose outcome is unknown.
};

export const canUndo = (row) => Boolean(row.confirmed || row.receipts.length || row.unanswered);
export function warningsOf({ warnings, edited, draft }) {
  return warnings ?? (edited || !draft ? [] : draft.warnings.filter(({ kind }) => kind !== "left"));
}

export const isUnsure = (draft) => !draft.copied && draft.confidence < WEAK;

export function isWeak(row) {
  const isDoubtful = !row.edited && !row.confirmed && row.draft && isUnsure(row.draft);
  return Boolean(isDoubtful || row.problem || warningsOf(row).length);
}

/** Sends "change", with the changed rows as its detail. */
export class Job extends EventTarget {
  /** From the server's description of a file, with our id and name for it, and the saved rows. */
  constructor(opened, saved) {
    super();
    Object.assign(this, opened);
    this.byNumber = opened.rows.map((row, number) => ({ ...NEW_ROW, ...row, number }));
    for (const row of saved) Object.assign(this.byNumber[row.number], row);
    this.rows = this.byNumber.filter((row) => !row.joined);
    for (const row of this.rows.filter((each) => each.unanswered)) row.problem = UNKNOWN_OUTCOME;
  }

  update(rows, changes) {
    const detail = [rows].flat();
    for (const row of detail) Object.assign(row, changes);
    saveRows(this.id, detail);
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }

  /** The user has changed a row's target. What was known of the old one no longer holds. */
  edit(row, target) {
    this.update(row, { target, edited: true, warnings: null, problem: "", confirmed: false });
  }

  /** The next row, if only space parts it from this one in their segment, and both are open. */
  joinable(row) {
    const last = row.alone?.taken.at(-1) ?? row.number;
    const next = this.byNumber[last + 1];
    const isOpen = next?.follows && !canUndo(row) && !canUndo(next) && !next.alone;
    return isOpen ? next : null;
  }

  /** Make one row of two, for sentences that are translated together. What was typed stays. */
  join(row) {
    const next = this.joinable(row);
    const [between, space] = this.to === "en" ? ["", " "] : [" ", ""];
    const { source, tags, taken = [] } = row.alone ?? row;
    this.#regroup(row, [next], true, {
      source: row.source + between + next.source,
      tags: [...row.tags, ...next.tags],
      target: row.target + space + next.target,
      edited: row.edited || next.edited,
      alone: { source, tags, taken: [...taken, next.number] },
    });
  }

  split(row) {
    const { taken, ...own } = row.alone;
    const others = taken.map((number) => this.byNumber[number]);
    this.#regroup(row, others, false, { ...own, alone: null });
  }

  #regroup(row, others, joined, changes) {
    this.update(others, { joined });
    this.rows = this.byNumber.filter((each) => !each.joined);
    this.update(row, { ...changes, draft: null, warnings: null, problem: "" });
  }

  /** Of the chosen rows, have those drafted again whose sources have one of these words. */
  refresh(words, isChosen) {
    const wanted = words.map((word) => word.toLowerCase());
    const hasWord = (row) => wanted.some((word) => row.source.toLowerCase().includes(word));
    const rows = this.rows.filter((row) => !row.stale && isChosen(row) && hasWord(row));
    this.update(rows, { stale: true });
  }

  rowsOf(segment) {
    return segment.parts
      .filter(Number.isInteger)
      .map((number) => this.byNumber[number])
      .filter((row) => !row.joined);
  }

  /** A segment's translation, with the source of any row that has none. */
  textOf(segment) {
    let text = "",
      gap = "";
    for (const part of segment.parts) {
      const row = Number.isInteger(part) && this.byNumber[part];
      if (!row) gap = part;
      else if (row.joined) gap = "";
      else {
        const runsOn = this.to === "ja" && gap === " " && /[。！？」』）]$/.test(text);
        text += (runsOn ? "" : gap) + (row.target.trim() || row.source);
      }
    }
    return text + gap;
  }
}
