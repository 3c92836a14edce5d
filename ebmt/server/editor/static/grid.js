// The list of rows. They are made in blocks, each when it first comes near the screen.

import { $, element, fill } from "./dom.js";
import { RowView } from "./row.js";

const BLOCK = 20; // Rows.
const AT_ONCE = 100; // Made at the start, so that a screen reader has all of a small job.

export class Grid {
  rows = []; // Those that pass the filter.
  #job;
  #views = new Map();
  #blocks = new Map(); // The rows of each.
  #inSight = new Set();
  #observer;

  /** `scrolled` is called when other rows come into sight. */
  constructor(job, scrolled, signal) {
    this.#job = job;
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          if (isIntersecting) this.#inSight.add(this.#filled(target));
          else this.#inSight.delete(target);
        }
        scrolled();
      },
      { rootMargin: "50% 0px" },
    );
    signal.addEventListener("abort", () => this.#observer.disconnect());
    job.addEventListener(
      "change",
      ({ detail }) => detail.forEach((row) => this.#views.get(row)?.show()),
      { signal },
    );
  }

  show(rows) {
    this.rows = rows;
    this.#observer.disconnect();
    for (const each of [this.#views, this.#blocks, this.#inSight]) each.clear();
    for (let start = 0; start < rows.length; start += BLOCK) {
      const block = element("div", { className: "block" });
      const own = rows.slice(start, start + BLOCK);
      block.style.setProperty("--rows", own.length);
      this.#blocks.set(block, own);
      this.#observer.observe(start < AT_ONCE ? this.#filled(block) : block);
    }
    fill($("rows"), [...this.#blocks.keys()]);
    $("no-rows").hidden = rows.length > 0;
  }

  /** The view of a row that passes the filter. Its neighbours are made too, for Tab to reach. */
  view(row) {
    const index = this.rows.indexOf(row);
    for (const near of [index - 1, index, index + 1]) {
      const block = $("rows").children[Math.floor(near / BLOCK)];
      if (block) this.#filled(block);
    }
    return this.#views.get(row);
  }

  /** The number of the first row of each block that is in sight. */
  places() {
    return [...this.#inSight].map((block) => this.#blocks.get(block)[0].number);
  }

  #filled(block) {
    for (const row of block.firstChild ? [] : this.#blocks.get(block)) {
      this.#views.set(row, new RowView(row, this.#job));
      block.append(this.#views.get(row).element);
    }
    return block;
  }
}
