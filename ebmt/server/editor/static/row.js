// One row on the page: its source, its editable target, and what is known of that.

import { $, element, fill, marked } from "./dom.js";
import { WEAK, canUndo, isUnsure, isWeak, warningsOf } from "./job.js";

const PLURALS = { one: "Singular", other: "Plural" };

export class RowView {
  element = $("row").content.firstElementChild.cloneNode(true);
  input = this.#part("textarea");

  constructor(row, job) {
    Object.assign(this, { row, job });
    const id = (this.element.id = `row-${row.number + 1}`);
    this.element.ariaLabel = `Row ${row.number + 1}`;
    this.element.dataset.number = row.number;
    this.#part(".number").textContent = row.number + 1;
    this.#part(".box").lang = job.to;
    fill(this.#part(".source"), sourceNodes(row)).lang = job.from;
    const described = ["source", "origin", "warnings"];
    for (const name of described) this.#part(`.${name}`).id = `${id}-${name}`;
    this.input.setAttribute("aria-describedby", described.map((name) => `${id}-${name}`).join(" "));
    this.input.ariaLabel = `Translation of row ${row.number + 1}`;
    this.show();
  }

  show() {
    const { row, job } = this;
    this.#write(row.target.replace(/\r\n?/g, "\n"));
    this.#part(".box").dataset.text = row.target;
    this.element.dataset.state = row.confirmed ? "confirmed" : isWeak(row) ? "weak" : "open";
    fill(this.#part(".match"), bestMatch(row, job));
    fill(this.#part(".origin"), origin(row), row.form[0] && badge("", PLURALS[row.form[0]]));
    fill(this.#part(".warnings"), notes(row));
    const isStopped = !row.confirmed && row.warnings?.length > 0;
    const offered = {
      split: row.alone && !canUndo(row),
      join: job.joinable(row),
      tag: missingTag(row),
      skip: isStopped,
      undo: canUndo(row),
      confirm: !row.confirmed,
    };
    for (const button of this.#part(".actions").children) button.hidden = !offered[button.name];
    this.#part("[name=tag]").textContent = `Insert ${offered.tag ?? ""}`;
    this.#part("[name=confirm]").textContent = isStopped ? "Confirm anyway" : "Confirm";
  }

  /** A text that the user has selected, to type over it, gives way to one that is selected too. */
  #write(text) {
    const { value, selectionStart, selectionEnd } = this.input;
    if (text === value) return; // Setting it would end a composition, and lose the undo history.
    this.input.value = text;
    const wasSelected = value && selectionEnd - selectionStart === value.length;
    if (wasSelected) this.input.setSelectionRange(0, text.length);
  }

  #part(selector) {
    return this.element.querySelector(selector);
  }
}

/** The first of the source's tags that the target lacks. */
export const missingTag = (row) => row.tags.find((tag) => !row.target.includes(tag));

/** The source, with its tags set apart. */
function sourceNodes({ source, tags }) {
  const nodes = tags.flatMap((tag) => {
    const start = source.indexOf(tag);
    const before = source.slice(0, start);
    source = source.slice(start + tag.length);
    return [before, element("code", {}, tag)];
  });
  return [...nodes, source];
}

function bestMatch({ draft }, { from, to }) {
  if (!draft?.matches.length || draft.exact) return [];
  const [{ percent, source, target }] = draft.matches;
  const texts = [element("p", { lang: from }, marked(source)), element("p", { lang: to }, target)];
  return [badge("fuzzy", `${percent}% match`), element("div", {}, texts)];
}

const badge = (className, text) => element("span", { className: `badge ${className}` }, text);
const aside = (text) => element("span", { className: "soft" }, text);

function origin({ confirmed, unlearned, receipts, edited, draft, problem }) {
  const learning = unlearned ? `not learned: ${unlearned}` : "learned";
  const lingering = receipts.length > 0 && aside("the memory still has your earlier text");
  if (confirmed) return [badge("good", "✓ Confirmed"), aside(learning)];
  if (edited) return [badge("", "Your edit"), lingering];
  return draft ? maker(draft) : [!problem && aside("Waiting for a draft…")];
}

function maker(draft) {
  const { left, copied, exact, evidence, made_by, confidence } = draft;
  const place = evidence.find((each) => each.example)?.example.origin;
  if (left) return [badge("", "No draft")];
  if (copied) return [badge("", "Copied, not translated")];
  if (exact) return [badge("exact", "Exact match"), aside(place)];
  return [
    made_by.includes("model") ? badge("model", "Your model's draft") : badge("", "Machine draft"),
    element("meter", { value: confidence, low: WEAK, high: 0.7, optimum: 1, ariaHidden: true }),
    aside(`Confidence ${Math.floor(100 * confidence)}%${isUnsure(draft) ? ", weak" : ""}`),
  ];
}

function notes(row) {
  const items = warningsOf(row).map(({ kind, message }) =>
    element("li", {}, element("b", {}, kind), " ", message),
  );
  return [row.problem && element("li", { className: "bad" }, row.problem), ...items];
}
