// The editor's keys, and the list of them on the page.

import { lookUpSelection } from "./concordance.js";
import { $, element, fill, isComposing } from "./dom.js";

// How it is shown, what it does, the keys that it stands for, and the action. ⌘ counts as Ctrl.
const KEYS = [
  [
    "Ctrl+Enter",
    "Confirm, and go to the next unconfirmed row",
    /^Ctrl\+Enter$/,
    (editor) => editor.confirm(),
  ],
  ["Ctrl+U", "Undo the row's confirmation", /^Ctrl\+u$/i, (editor) => editor.undo()],
  [
    "Alt+↓, Alt+↑",
    "The next or the previous row",
    /^Alt\+Arrow(Down|Up)$/,
    (editor, way) => editor.step(way === "Down" ? 1 : -1),
  ],
  [
    "Ctrl+1…9",
    "Use a match or an alternative",
    /^Ctrl\+([1-9])$/,
    (editor, digit) => editor.suggest(digit - 1),
  ],
  ["Ctrl+,", "Insert the next missing tag", /^Ctrl\+,$/, (editor) => editor.tag()],
  ["Ctrl+K", "Look up the selected text", /^Ctrl\+k$/i, lookUpSelection],
  ["Ctrl+.", "Go to this panel", /^Ctrl\+\.$/, () => $("panel").focus()],
  ["Esc", "Go back to the row", /^Escape$/, (editor) => editor.step(0)],
];

$("keys").parentElement.ontoggle = () => $("keys").scrollIntoView({ block: "nearest" });

export function handleKey(event, editor) {
  if (isComposing(event)) return;
  const { ctrlKey, metaKey, altKey, shiftKey, key, repeat } = event;
  const name = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", key]
    .filter(Boolean)
    .join("+");
  for (const [, , pattern, action] of KEYS) {
    const found = pattern.exec(name);
    if (!found) continue;
    event.preventDefault();
    if (!repeat || altKey) action(editor, found[1]); // A held key must confirm no unread row.
  }
}

fill(
  $("keys"),
  KEYS.flatMap(([name, text]) => [
    element("dt", {}, element("kbd", {}, name)),
    element("dd", {}, text),
  ]),
);
