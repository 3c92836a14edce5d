const PATIENCE = 2000; // Milliseconds.
let pair; // The pair on show, as the server last gave it.
let source = 0; // Its chosen Japanese phrase.
let cap; // The chosen CAP, while CAPs are on show.
let queue = Promise.resolve();

async function ask(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(`${location.origin}/review/${path}`, body && posted);
  const value = await reply.json();
  if (!reply.ok) throw new Error(value.error);
  return value;
}

function report(error) {
  $("error").textContent = error?.message;
  $("error").hidden = !error;
}
addEventListener("unhandledrejection", (event) => report(event.reason));

/** Each action sees the result of the one before, however fast the keys come. */
function inTurn(action) {
  queue = queue.then(action).then(() => report(), report);
}

// The pair's picture.

const phrases = (side) => [...$("picture").querySelectorAll(`[data-${side}]`)];

let wanted;
function openSentence(sentence) {
  wanted = sentence;
  inTurn(async () => {
    if (wanted !== sentence) return;
    const found = await ask(`sentences/${sentence}`);
    source = 0;
    showPair(found, $("picture").contains(document.activeElement) && { ja: 0 });
  });
}

/** `focus` names a phrase as its dataset does: {ja: 0}. */
function showPair(found, focus) {
  pair = found;
  $("japanese").textContent = pair.japanese;
  $("english").textContent = pair.english;
  $("state").textContent = pair.corrected ? "Saved as corrected" : "";
  $("withdraw").hidden = !pair.corrected;
  showPicture(pair.svg);
  $("picture").firstChild.role = "group";
  for (const side of ["ja", "en"]) {
    phrases(side).forEach((phrase, index) => makeButton(phrase, side, index));
  }
  showChoice();
  for (const side of ["ja", "en"]) phrases(side)[focus?.[side]]?.focus();
}

function makeButton(phrase, side, index) {
  const press = () => (side === "ja" ? chooseSource(index) : toggleLink(index));
  Object.assign(phrase, { role: "button", tabIndex: 0, onclick: press });
  phrase.onkeydown = (event) => {
    const goTo = (other, to) => {
      phrases(other)[to]?.focus();
      if (other === "ja" && phrases(other)[to]) chooseSource(to);
    };
    const action = {
      ArrowUp: () => goTo(side, index - 1),
      ArrowDown: () => goTo(side, index + 1),
      ArrowLeft: () => goTo("ja", source),
      ArrowRight: () => goTo("en", pair.links[source][0] ?? 0),
      Enter: press,
      " ": press,
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  };
}

function chooseSource(index) {
  source = index;
  showChoice();
}

function showChoice() {
  phrases("ja").forEach((phrase, index) => (phrase.ariaPressed = index === source));
  phrases("en").forEach((phrase, index) => (phrase.ariaPressed = pair.links[source].includes(index)));
  for (const link of $("picture").querySelectorAll(".link")) {
    link.classList.toggle("faint", Number(link.dataset.from) !== source);
  }
  for (const button of $("marks").children) button.ariaPressed = button.value === pair.marks[source];
}

function toggleLink(target) {
  change((phrase) => {
    const now = pair.links[phrase];
    const targets = now.includes(target) ? now.filter((each) => each !== target) : [...now, target];
    return { links: { [phrase]: targets } };
  });
}

/** Save `edit(phrase)` for the phrase that is chosen now, unless another pair has come by then. */
function change(edit, action = "") {
  const [id, phrase] = [pair?.id, source];
  inTurn(async () => {
    if (id !== pair.id) return;
    showPair(await ask(`pairs/${id}${action}`, edit(phrase)), { ...document.activeElement.dataset });
    const row = pairs.rows.find(({ sentence }) => sentence === pair.sentence);
    if (row) row.corrected = pair.corrected;
    pairs.redraw();
  });
}

for (const button of $("marks").children) {
  button.onclick = () => change((phrase) => ({ marks: { [phrase]: button.value } }));
}
$("confirm").onclick = () => change(() => ({}));
$("withdraw").onclick = () => {
  $("confirm").focus();
  change(() => ({}), "/withdraw");
};

// The pairs, the most doubtful first.

const pairs = new Listing("pairs", {
  load: (start) => ask(`pairs?${new URLSearchParams({ q: $("pair-search").value.trim(), start })}`),
  draw: ({ japanese, english, score, corrected }) => [
    make("div", {}, ...bothSides(japanese, english)),
    corrected ? badge("corrected") : make("small", { title: "How well its words explain each other" }, score?.toFixed(2) ?? ""),
  ],
  choose(row) {
    if (listing() !== pairs) return;
    $("detail").hidden = !row;
    if (row) openSentence(row.sentence);
  },
});

/** The list opens with what a moment can score, and is never reordered under the user's hands. */
async function rank() {
  for (let done = 0, opening; done < 1; ) {
    ({ done } = await ask("ranking", {}));
    opening ??= performance.now() + PATIENCE; // The first step also loads the aligner.
    $("ranking").textContent = `The most doubtful first. ${Math.floor(100 * done)}% are scored.`;
    $("sort-again").hidden = !pairs.turn;
    if (!pairs.turn && (done === 1 || performance.now() > opening)) await pairs.show();
  }
}

$("pair-search").oninput = () => pairs.show();
$("sort-again").onclick = () => {
  $("sort-again").hidden = true;
  $("pairs").focus();
  pairs.show();
};

// The CAPs.

const caps = new CapFinder((chosen) => {
  if (listing() !== caps) return;
  cap = chosen;
  $("detail").hidden = !cap;
  $("reject-all").hidden = !$("search").value.trim() || caps.found.length < 2;
  $("reject-all").textContent = `Reject all ${number(caps.found.length)} found`;
  if (!cap) return;
  showVerdict();
  showSources(cap, openSentence);
});

function showVerdict() {
  showCapHeading(cap);
  for (const button of $("verdicts").children) button.ariaPressed = button.value === (cap.verdict ?? "");
}

function judge(chosen, verdict) {
  inTurn(async () => {
    const rows = await ask("caps", { caps: chosen.map(({ id }) => id), verdict });
    const changed = new Map(rows.map((row) => [row.id, row]));
    for (const each of caps.caps.filter(({ id }) => changed.has(id))) {
      const { context, pattern, verdict } = changed.get(each.id);
      Object.assign(each, { context, pattern, verdict });
    }
    caps.redraw();
    if (cap) showVerdict();
  });
}

for (const button of $("verdicts").children) button.onclick = () => judge([cap], button.value || null);
$("reject-all").onclick = () => confirm(`${$("reject-all").textContent}?`) && judge(caps.found, "reject");

// The page.

const listing = () => ($("caps-view").hidden ? pairs : caps);

function showView(isCaps) {
  $("show-pairs").ariaPressed = $("cap").hidden = $("caps-view").hidden = !isCaps;
  $("show-caps").ariaPressed = $("texts").hidden = $("pairs-view").hidden = isCaps;
  $("detail").hidden = true;
}

$("show-pairs").onclick = () => {
  showView(false);
  pairs.select(pairs.chosen);
};
$("show-caps").onclick = async () => {
  showView(true);
  caps.find(await ask("caps"));
};

const shortcuts = [...document.querySelectorAll("[aria-keyshortcuts]")];
onKeys({
  ...Object.fromEntries(
    shortcuts.map((button) => [button.ariaKeyShortcuts, () => $("detail").hidden || button.click()]),
  ),
  "/": () => $(listing() === caps ? "search" : "pair-search").focus(),
  e: () => inTurn(() => phrases("ja")[source]?.focus()),
  j: () => listing().move(1),
  k: () => listing().move(-1),
});
rank();
