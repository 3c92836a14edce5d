// Making elements. A string child is always a text node, so users' text stays text.

export const $ = (id) => document.getElementById(id);

/** An element with these properties and children. Empty children are left out. */
export function element(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
  return parent;
}

/** The nodes of a text that the server cut into runs, each with the tag that marks it, if any. */
export const marked = (runs) => runs.map(([text, tag]) => (tag ? element(tag, {}, text) : text));

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Show the latest news in the top bar, which is always on screen, in place of any older. */
export function say(...children) {
  fill($("message"), ...children).className = "";
}

export function complain(text) {
  fill($("message"), text).className = "bad";
}

/** Call `action` with each file that is chosen in this input, even the same one again. */
export function onFile(input, action) {
  input.onchange = async () => {
    if (input.files.length) await action(input.files[0]);
    input.value = "";
  };
}

/** Whether a key belongs to an input method. Safari ends the composition first, and sends 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
