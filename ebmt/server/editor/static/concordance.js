// Looking up a term in the memory, in either language.

import { $, counted, element, fill, marked } from "./dom.js";
import { cited } from "./panel.js";
import { post } from "./server.js";

let latest = 0;

/** Look up the selected text, or else just go to the box. */
export function lookUpSelection() {
  const { value, selectionStart, selectionEnd } = document.activeElement;
  const selected = (value?.slice(selectionStart, selectionEnd) || String(getSelection())).trim();
  if (selected) $("phrase").value = selected;
  $("phrase").focus();
  $("phrase").select();
  if (selected) lookUp();
}

async function lookUp() {
  const q = $("phrase").value.trim();
  const turn = ++latest;
  let lines = [],
    news = "";
  try {
    if (q) {
      lines = await post("/editor/concordance", { q });
      news = lines.length
        ? `${counted(lines.length, "line")}, the latest first`
        : "Not in your own pairs.";
    }
  } catch (error) {
    news = `Not looked up: ${error.message}`;
  }
  if (turn !== latest) return;
  $("found").textContent = news;
  fill(
    $("concordance"),
    lines.map(({ japanese, english, origin }) =>
      element("li", {}, cited(marked(japanese), marked(english), origin)),
    ),
  );
}

$("look-up").onsubmit = (event) => {
  event.preventDefault();
  lookUp();
};
$("phrase").oninput = () => $("phrase").value || lookUp();
