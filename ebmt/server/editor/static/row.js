// One row on the page: its source, its editable target, and what is known of that.

import { element, fill, marked } from "./dom.js";
import { canUndo, isUnsure, isWeak, warningsOf } from "./job.js";

const PLURALS = { one: "Singular", other: "Plural" };

export class RowView {
  constructor(row, job) {
    const id = `row-${row.number + 1}`,
      { from, to } = job;
    Object.assign(this, { row, job });
    this.input = element("textarea", {
      lang: to,
      rows: 1,
      placeholder: "Translation",
      ariaLabel: `Translation of row ${row.number + 1}`,
    });
    this.input.setAttribute("aria-describedby", `${id}-source ${id}-origin ${id}-notes`);
    this.box = element("div", { className: "box", lang: to }, this.input);
    this.match = element("div", { className: "match" });
    this.origin = element("p", { id: `${id}-origin`, className: "line" });
    this.notes = element("ul", { id: `${id}-notes`, className: "warnings" });
    this.confirm = Object.assign(button("confirm", "", "primary"), { title: "Ctrl+Enter" });
    this.skip = button("skip", "Confirm without learning", "if-writable");
    this.undo = button("undo", "Undo");
    this.tag = button("tag", "");
    this.join = button("join", "Join next");
    this.split = button("split", "Split");
    const actions = element(
      "div",
      { className: "line actions" },
      this.split,
      this.join,
      this.tag,
      this.skip,
      this.undo,
      this.confirm,
    );
    this.element = element(
      "div",
      { id, role: "listitem" },
      element("span", { className: "number" }, `${row.number + 1}`),
      element(
        "div",
        {},
        element("p", { id: `${id}-source`, className: "source", lang: from }, sourceNodes(row)),
        this.match,
      ),
      element(
        "div",
        {},
        this.box,
        element("div", { className: "line facts" }, this.origin, actions),
        this.notes,
      ),
    );
    this.element.classList.add("row");
    this.element.dataset.number = row.number;
    this.show();
  }

  show() {
    const { row } = this,
      isStopped = !row.confirmed && row.warnings?.length > 0;
    // Setting it to what it has would end a composition, and lose the caret and the undo history.
    if (this.input.value !== row.target.replace(/\r\n?/g, "\n")) this.input.value = row.target;
    this.box.dataset.text = row.target;
    this.element.dataset.state = row.confirmed ? "confirmed" : isWeak(row) ? "weak" : "open";
    fill(this.match, this.#match());
    fill(this.origin, origin(row), row.form[0] && badge("", PLURALS[row.form[0]]));
    fill(this.notes, notes(row));
    this.confirm.textContent = isStopped ? "Confirm anyway" : "Confirm";
    this.confirm.hidden = Boolean(row.confirmed);
    this.skip.hidden = !isStopped;
    this.undo.hidden = !canUndo(row);
    this.tag.textContent = `Insert ${missingTag(row)}`;
    this.tag.hidden = !missingTag(row);
    this.join.hidden = !this.job.joinable(row);
    this.split.hidden = !row.alone || canUndo(row);
  }

  #match() {
    const match = this.row.draft?.matches[0];
    if (!match || this.row.draft.exact) return [];
    return [
      element("span", { className: "badge fuzzy" }, `${match.percent}% match`),
      element(
        "div",
        {},
        element("p", { lang: this.job.from }, marked(match.source)),
        element("p", { lang: this.job.to }, match.target),
      ),
    ];
  }
}

/** The first of the source's tags that the target lacks. */
export const missingTag = (row) => row.tags.find((tag) => !row.target.includes(tag));

/** The source, with its tags set apart. */
function sourceNodes({ source, tags }) {
  const nodes = tags.flatMap((tag) => {
    const start = source.indexOf(tag),
      before = source.slice(0, start);
    source = source.slice(start + tag.length);
    return [before, element("code", {}, tag)];
  });
  return [...nodes, source];
}

function button(action, text, className = "") {
  const made = element("button", { className }, text);
  made.dataset.action = action;
  return made;
}

const badge = (className, text) => element("span", { className: `badge ${className}` }, text);
const aside = (text) => element("span", { className: "soft" }, text);

function origin({ confirmed, unlearned, receipts, edited, draft, problem }) {
  if (confirmed)
    return [
      badge("good", "✓ Confirmed"),
      aside(unlearned ? `not learned: ${unlearned}` : "learned"),
    ];
  if (edited)
    return [
      badge("", "Your edit"),
      receipts.length > 0 && aside("the memory still has your earlier text"),
    ];
  if (!draft) return [!problem && aside("Waiting for a draft…")];
  if (draft.left) return [badge("", "No draft")];
  if (draft.copied) return [badge("", "Copied, not translated")];
  if (draft.exact)
    return [
      badge("exact", "Exact match"),
      aside(draft.evidence.find((each) => each.example)?.example.origin),
    ];
  return [
    draft.made_by.includes("model")
      ? badge("model", "Your model's draft")
      : badge("", "Machine draft"),
    element("meter", {
      value: draft.confidence,
      low: 0.5,
      high: 0.7,
      optimum: 1,
      ariaHidden: true,
    }),
    aside(`Confidence ${Math.floor(100 * draft.confidence)}%${isUnsure(draft) ? ", weak" : ""}`),
  ];
}

function notes(row) {
  const items = warningsOf(row).map(({ kind, message }) =>
    element("li", {}, element("b", {}, kind), " ", message),
  );
  return [row.problem && element("li", { className: "bad" }, row.problem), ...items];
}
