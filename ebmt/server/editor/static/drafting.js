// Fetching drafts in the background, from the user's place onwards.

import { canUndo } from "./job.js";
import { Unanswered, post, server } from "./server.js";

const BATCH = 8; // Rows. A confirmation may have to wait for one batch.
// Further from the user than so many rows, a stale draft waits until it is needed. So does any
// draft by a model, which may be paid for.
const NEAR = 50;
const MODEL_PATIENCE = 120_000; // Milliseconds.

export class Drafting {
  #job;
  #places;
  #signal;
  #failed = new Set();
  #running = null;
  #wantsAll = false;

  /** `places` gives the numbers of the rows that the user is at, or can see. */
  constructor(job, places, signal) {
    [this.#job, this.#places, this.#signal] = [job, places, signal];
    job.addEventListener("change", () => this.start(), { signal });
    server.addEventListener(
      "ready",
      () => {
        this.#failed.clear();
        this.start();
      },
      { signal },
    );
  }

  /** The rows that lack a draft, or have a stale one. */
  waiting() {
    return this.#job.rows.filter(
      (row) => (!row.draft || row.stale) && !canUndo(row) && !this.#failed.has(row),
    );
  }

  start() {
    this.#running ??= Promise.resolve().then(() => this.#run());
  }

  /** Bring every draft up to date, as far as the server answers. */
  async finish() {
    this.#wantsAll = true;
    this.start();
    await this.#running;
    this.#wantsAll = false;
  }

  async #run() {
    try {
      for (let rows; (rows = this.#next()).length;) await this.#draft(rows);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
    } finally {
      this.#running = null;
    }
  }

  #next() {
    if (this.#signal.aborted || server.trouble || !server.status) return [];
    const waiting = this.waiting();
    const near = this.#places().flatMap((place) =>
      waiting.filter(({ number }) => number >= place && number < place + NEAR),
    );
    const far = waiting.filter((row) => this.#wantsAll || !(row.draft || server.status.model));
    return (near.length ? [...new Set(near)] : far).slice(0, BATCH);
  }

  /** If the server refuses a batch, its rows are tried alone, so that one cannot stop the rest. */
  async #draft(rows) {
    const wasStale = rows.filter((row) => row.stale);
    for (const row of rows) row.stale = false; // A confirmation meanwhile makes it stale again.
    try {
      const { shared, to } = this.#job;
      const asked = rows.map(({ source, form }) => ({ source, form }));
      const patience = server.status.model ? MODEL_PATIENCE : undefined;
      const drafts = await post("/editor/drafts", { rows: asked, shared, to }, patience);
      for (const [index, row] of this.#signal.aborted ? [] : rows.entries()) {
        // It may have been confirmed or joined meanwhile.
        if (!canUndo(row) && row.source === asked[index].source) this.#take(row, drafts[index]);
      }
    } catch (error) {
      for (const row of wasStale) row.stale = true;
      if (error instanceof Unanswered) throw error;
      if (rows.length > 1) {
        for (const row of rows) await this.#draft([row]);
      } else {
        this.#failed.add(rows[0]);
        this.#job.update(rows, { problem: `No draft: ${error.message}` });
      }
    }
  }

  #take(row, draft) {
    const isKept = row.edited || row.target === draft.text;
    this.#job.update(row, {
      draft,
      drafted: Date.now(),
      ...(!isKept && { target: draft.text, warnings: null, problem: "" }),
    });
  }
}
