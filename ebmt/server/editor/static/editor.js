// The screen of one job: which row is active, and what the user can do to it.

import { confirmRow, undoRow } from "./confirming.js";
import { $, counted, say } from "./dom.js";
import { Drafting } from "./drafting.js";
import { copy, download } from "./exporting.js";
import { Grid } from "./grid.js";
import { isWeak } from "./job.js";
import { handleKey } from "./keys.js";
import { showPanel, suggestionsOf } from "./panel.js";
import { missingTag } from "./row.js";

const FILTERS = { all: () => true, open: (row) => !row.confirmed, weak: isWeak };
const EARLIER = 3; // How many replaced texts a row keeps.
const narrow = matchMedia("(max-width: 60rem)"); // As in the style sheets.

export class Editor {
  #grid;
  #view = null; // Of the active row.
  #inPanel = []; // What the panel was made from.

  /** It works until the signal is aborted. */
  constructor(job, signal) {
    this.job = job;
    const places = () => [this.#view?.row.number ?? 0, ...this.#grid.places()];
    const drafting = new Drafting(job, places, signal);
    this.#grid = new Grid(job, () => drafting.start(), signal);
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
    on(job, "change", () => this.#show());
    on(document, "keydown", (event) => this.#view && handleKey(event, this));
    on($("rows"), "focusin", (event) => this.#activate(rowAt(job, event)));
    on($("rows"), "input", (event) => this.#typed(rowAt(job, event), event.target.value));
    on($("rows"), "click", (event) => this.#clicked(rowAt(job, event), event));
    on($("filter"), "change", () => this.#filter());
    on($("find"), "input", () => this.#filter());
    on($("copy"), "click", () => copy(job, drafting));
    on($("download"), "click", () => download(job, drafting));
    on(narrow, "change", () => this.#placePanel());
    signal.addEventListener("abort", () => $("job").append($("panel")));
    $("name").textContent = job.name;
    $("filter").value = "all";
    $("find").value = "";
    this.#grid.show(job.rows);
    const last = job.rows.find((row) => `${row.number}` === sessionStorage.getItem(job.id));
    this.#go(last ?? job.rows.find(FILTERS.open) ?? job.rows[0]);
    if (!$("message").firstChild) say("Edit a row, and confirm it with Ctrl+Enter.");
    drafting.start();
  }

  async confirm(options) {
    const { row } = this.#view;
    if (!(await confirmRow(this.job, row, options)) || this.#view?.row !== row) return;
    const open = this.#grid.rows.filter(FILTERS.open);
    this.#go(open.find((each) => each.number > row.number) ?? open[0] ?? row);
  }

  skip() {
    this.confirm({ learn: false });
  }

  undo() {
    this.step(0);
    undoRow(this.job, this.#view.row);
  }

  step(distance) {
    const { rows } = this.#grid;
    this.#go(rows[rows.indexOf(this.#view.row) + distance] ?? this.#view.row);
  }

  join() {
    this.#regroup(() => this.job.join(this.#view.row));
  }

  split() {
    this.#regroup(() => this.job.split(this.#view.row));
  }

  tag() {
    const tag = missingTag(this.#view.row);
    if (tag) this.insert(tag);
  }

  suggest(index) {
    const suggestion = suggestionsOf(this.#view.row)[index];
    if (suggestion) this.replace(suggestion.text);
  }

  /** At the caret. This is the only way to write to a field that its Ctrl+Z can take back. */
  insert(text) {
    this.#view.input.focus();
    document.execCommand("insertText", false, text);
  }

  /** Replace the row's target. What the user had typed becomes one of its suggestions. */
  replace(text) {
    const { row, input } = this.#view;
    const { target, edited } = row;
    const isOwn =
      edited && target.trim() && !suggestionsOf(row).some((each) => each.text === target);
    if (text === target) return input.focus();
    input.select();
    this.insert(text);
    const earlier = isOwn ? [target, ...row.earlier].slice(0, EARLIER) : row.earlier;
    this.job.update(row, { earlier, edited: text !== row.draft?.text });
  }

  #regroup(change) {
    change();
    this.#filter();
    this.#view?.input.focus();
  }

  #typed(row, text) {
    if (!row) return; // The panel may lie among the rows.
    if ($("message").firstChild) say();
    this.job.edit(row, text);
  }

  /** A click on the source may be selecting a term, so it does not move the focus then. */
  #clicked(row, { target, detail: clicks }) {
    if (!row || clicks > 1) return; // A double click must not overrule a warning.
    this.#activate(row);
    if (target.matches("button")) this[target.name]();
    else if (getSelection().isCollapsed) this.#view.input.focus();
  }

  #filter() {
    const text = $("find").value.trim().toLowerCase();
    const active = this.#view?.row;
    const isFound = (row) => `${row.source}\n${row.target}`.toLowerCase().includes(text);
    const rows = this.job.rows.filter(FILTERS[$("filter").value]).filter(isFound);
    this.#view = null;
    this.#placePanel();
    this.#grid.show(rows);
    this.#activate(rows.includes(active) ? active : rows[0]);
    this.#view?.element.scrollIntoView({ block: "nearest" });
    say(rows.length < this.job.rows.length && `${counted(rows.length, "row")} shown.`);
  }

  #go(row) {
    this.#activate(row);
    this.#view.input.focus({ preventScroll: true });
    this.#view.element.scrollIntoView({ block: "nearest" });
  }

  #activate(row) {
    if (!row || row === this.#view?.row) return;
    this.#view?.element.classList.remove("active");
    this.#view = this.#grid.view(row);
    this.#view.element.classList.add("active");
    this.#view.show(); // Whether it can be joined depends on the next row too.
    sessionStorage.setItem(this.job.id, row.number);
    this.#placePanel();
    this.#show();
    // The panel has moved, and the row with it.
    if (narrow.matches) this.#view.input.scrollIntoView({ block: "nearest" });
  }

  /** Beside the rows, or on a narrow screen under the active one. */
  #placePanel() {
    $("panel").hidden = !this.#view;
    if (narrow.matches && this.#view) this.#view.element.after($("panel"));
    else if ($("panel").parentElement !== $("job")) $("job").append($("panel"));
  }

  #show() {
    const { rows } = this.job;
    const done = rows.filter((row) => row.confirmed).length;
    $("count").textContent =
      `${done.toLocaleString("en")} of ${counted(rows.length, "row")} confirmed`;
    Object.assign($("progress"), { max: rows.length, value: done });
    const row = this.#view?.row;
    const inPanel = [row, row?.draft, row?.earlier];
    if (row && inPanel.some((each, index) => each !== this.#inPanel[index])) showPanel(row, this);
    this.#inPanel = inPanel;
  }
}

const rowAt = (job, { target }) => job.byNumber[target.closest(".row")?.dataset.number];
