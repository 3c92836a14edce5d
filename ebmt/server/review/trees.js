// The pair on show, and the editing of its links and marks.
let wanted; // The id of the pair to show. It is fetched only when the keys let up, or an edit needs it.
let pair; // The pair on show, as the server last gave it.
let cursor; // The chosen Japanese phrase `ja`, an English one `en`, and the `side` that the arrows move on.

function openPair(id) {
  if (id !== wanted) say("");
  wanted = id;
  $("detail").hidden = !id;
}

/** Bring the picture up to date with the choice. Returns the pair, if there is one. */
async function loadWanted() {
  if (wanted && wanted !== pair?.id) {
    pair = undefined;
    cursor = { side: "ja", ja: 0, en: 0 };
    try {
      showPair(await ask(`pairs/${encodeURIComponent(wanted)}`));
    } finally {
      $("editing").hidden = !pair || pair.lent;
      for (const id of ["picture", "japanese", "english", "state"]) pair || $(id).replaceChildren();
    }
  }
  return wanted && pair;
}

function showPair(found) {
  pair = found;
  $("japanese").textContent = pair.japanese;
  $("english").textContent = pair.english;
  $("state").textContent = stateOf(pair);
  $("withdraw").hidden = !pair.corrected;
  showPicture(pair.pictures);
  for (const picture of $("picture").children) {
    picture.role = "group";
    for (const phrase of picture.querySelectorAll(".phrase")) {
      const [[side, index]] = Object.entries(phrase.dataset);
      const onclick = () => withPair(() => pair.id === found.id && press(side, Number(index)));
      Object.assign(phrase, { id: `${picture.dataset.size}-${side}-${index}`, role: "button", onclick });
    }
  }
  showCursor();
  notePair(pair);
}

function stateOf({ lent, corrected, waits }) {
  if (lent) return "This pair is not one of your own, and cannot be changed.";
  return [corrected && "Corrected.", waits && "Its change waits for a rebuild."].filter(Boolean).join(" ");
}

const phrases = (side) => [...$("picture").querySelectorAll(`[data-${side}]`)];

/** Returns the element that the cursor is on. */
function showCursor() {
  for (const side of ["ja", "en"]) {
    for (const phrase of phrases(side)) {
      const index = Number(phrase.dataset[side]);
      phrase.ariaPressed = side === "ja" ? index === cursor.ja : pair.links[cursor.ja].includes(index);
      phrase.classList.toggle("cursor", side === cursor.side && index === cursor[side]);
    }
  }
  for (const link of $("picture").querySelectorAll(".link")) {
    link.classList.toggle("faint", Number(link.dataset.from) !== cursor.ja);
  }
  for (const button of $("marks").children) button.ariaPressed = button.value === pair.marks[cursor.ja];
  const shown = [...$("picture").querySelectorAll(".cursor")].find((each) => each.getBoundingClientRect().width);
  $("picture").setAttribute("aria-activedescendant", shown?.id ?? "");
  return shown;
}

function moveTo(side, index) {
  if ($("picture").querySelector(`[data-${side}="${index}"]`)) Object.assign(cursor, { side, [side]: index });
  showCursor()?.scrollIntoView({ block: "nearest" });
}

function press(side, index) {
  moveTo(side, index);
  if (side === "en") return change({ link: [cursor.ja, index, !pair.links[cursor.ja].includes(index)] });
}

async function change(edit, action = "") {
  if ($("editing").disabled || pair.lent) return;
  const describe = ({ was_changed, waits }) =>
    (was_changed ? "The pair had been changed elsewhere, and has both changes. " : "") +
    (waits ? "New examples count at once, but the pair’s old examples and CAPs stay until you run ebmt rebuild." : "");
  showPair(await save(`pairs/${pair.id}${action}`, { ...edit, seen: pair.version }, describe));
}

/** Do something to the pair that is chosen when its turn comes. */
function withPair(action) {
  inTurn(async () => (await loadWanted()) && action());
}

const pressCursor = () => press(cursor.side, cursor[cursor.side]);
const MOVES = {
  ArrowUp: () => moveTo(cursor.side, cursor[cursor.side] - 1),
  ArrowDown: () => moveTo(cursor.side, cursor[cursor.side] + 1),
  ArrowLeft: () => moveTo("ja", cursor.ja),
  ArrowRight: () => moveTo("en", pair.links[cursor.ja][0] ?? 0),
  Enter: pressCursor,
  " ": pressCursor,
};
$("picture").onkeydown = (event) => {
  if (!MOVES[event.key] || event.altKey) return;
  event.preventDefault();
  withPair(MOVES[event.key]);
};
for (const button of $("marks").children) {
  button.onclick = () => withPair(() => change({ marks: { [cursor.ja]: button.value } }));
}
$("confirm").onclick = () => withPair(() => change({}));
$("withdraw").onclick = () => {
  $("confirm").focus();
  withPair(() => change({}, "/withdraw"));
};
