// What stays beside the active row: its glossary terms, its draft's evidence, and suggestions.

import { $, element, fill, marked } from "./dom.js";

const SIDES = { ja: "japanese", en: "english" }; // The server's names for a pair's texts.

/** Texts that could replace the row's, each with its label. A match also has its source. */
export function suggestionsOf({ draft, earlier }) {
  const all = [
    ...earlier.map((text) => ({ text, label: "Your earlier text" })),
    ...(draft?.text ? [{ text: draft.text, label: draft.exact ? "Exact match" : "Draft" }] : []),
    ...(draft?.matches ?? []).map(({ target, percent, origin, source }) => ({
      text: target,
      label: `${percent}% match · ${origin}`,
      source,
    })),
    ...(draft?.alternatives ?? []).map((text) => ({ text, label: "" })),
  ];
  return all.filter(
    ({ text, source }, index) =>
      all.findIndex((each) => each.text === text) === index || (source && !draft.exact),
  );
}

/** `editor` has the job, and puts a text into the row. */
export function showPanel(row, editor) {
  const { from, to } = editor.job;
  const { draft } = row;
  section(
    "terms",
    (draft?.terms ?? []).map((term) => termItem(term, editor)),
  );
  section(
    "suggestions",
    suggestionsOf(row).map((each, index) => suggestionItem(each, index, editor)),
  );
  $("source-phrases").lang = from;
  $("target-phrases").lang = to;
  const hasEvidence = draft?.text && draft.evidence.length;
  section("target-phrases", hasEvidence ? phrases(draft, draft[SIDES[to]], editor.job, 0) : []);
  if (!hasEvidence) return;
  fill($("source-phrases"), phrases(draft, draft[SIDES[from]], editor.job, -1));
  $("legend").hidden = !draft.made_by.includes("model");
  pointAt(draft, firstCited(draft), editor.job);
}

function section(id, children) {
  fill($(id), children).parentElement.hidden = !children.length;
}

function termItem({ source, target, forbidden }, editor) {
  const { from, to } = editor.job;
  const rendering = forbidden
    ? element("span", { className: "bad" }, "never ", element("s", { lang: to }, target))
    : element(
        "button",
        { lang: to, title: "Insert", onclick: () => editor.insert(target) },
        target,
      );
  return element("li", {}, element("span", { lang: from }, source), " → ", rendering);
}

function suggestionItem({ text, label, source }, index, editor) {
  const { from, to } = editor.job;
  return element(
    "li",
    {},
    element(
      "button",
      {
        onclick: () => editor.replace(text),
        ariaKeyShortcuts: index < 9 ? `Control+${index + 1}` : null,
      },
      element("kbd", { ariaHidden: true }, `${index + 1}`),
      element(
        "span",
        {},
        label && element("small", {}, label),
        source && element("span", { lang: from }, marked(source)),
        element("span", { lang: to }, text),
      ),
    ),
  );
}

function phrases(draft, runs, job, tabIndex) {
  return runs.map(([text, number]) => {
    if (number === null) return text;
    const point = () => pointAt(draft, number, job);
    const phrase = element("span", { tabIndex, onmouseenter: point, onfocus: point }, text);
    phrase.classList.toggle("own", draft.evidence[number].is_own);
    phrase.dataset.evidence = number;
    phrase.setAttribute("aria-describedby", "evidence");
    return phrase;
  });
}

/** The phrase with an example and the most kanji or katakana, which tells most about the draft. */
function firstCited({ evidence }) {
  const sizes = evidence.map(({ example, japanese }) =>
    example ? 1 + japanese.replace(/[ -~、。ぁ-ん]/g, "").length : 0,
  );
  return sizes.indexOf(Math.max(...sizes));
}

function pointAt(draft, number, { from, to }) {
  for (const phrase of $("panel").querySelectorAll("[data-evidence]")) {
    phrase.classList.toggle("on", Number(phrase.dataset.evidence) === number);
  }
  const { kind, unsaid, example, ...texts } = draft.evidence[number];
  const side = (lang) => element("span", { lang }, texts[SIDES[lang]] || "(nothing)");
  fill(
    $("evidence"),
    !draft.exact && element("p", {}, side(from), " → ", side(to)),
    element(
      "p",
      { className: "soft" },
      kind,
      unsaid && ", which leaves unsaid ",
      unsaid && element("span", { lang: "ja" }, unsaid),
    ),
    example && element("blockquote", {}, cited(example.japanese, example.english, example.origin)),
  );
}

/** A stored pair, and where it came from. */
export function cited(japanese, english, origin) {
  return [
    element("p", { lang: "ja" }, japanese),
    element("p", {}, english),
    element("cite", {}, origin),
  ];
}
