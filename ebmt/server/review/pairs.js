// The list of pairs, the most doubtful first.
const PATIENCE = 2000; // Milliseconds.
let build; // The base's, as last seen. A rebuild scores the pairs anew.
let listed; // The query whose pairs are listed.
let scoring = Promise.resolve();

const query = () => String(new URLSearchParams({ q: $("pair-search").value.trim(), show: $("pair-filter").value }));

const pairs = new Listing("pairs", {
  async load(start) {
    const asked = query();
    const page = await ask(`pairs?${asked}&start=${start}`);
    listed = asked;
    noteBase(page);
    return page;
  },
  draw: ({ japanese, english, score, corrected }) => [
    make("div", {}, ...bothSides(japanese, english)),
    corrected ? badge("corrected") : make("small", { title: "How well its words explain each other" }, score?.toFixed(2) ?? ""),
  ],
  choose: (row) => visit("pair", row?.id, row?.id),
  run: inTurn,
});

/** Take in what the server has just said of a pair. */
function notePair(found) {
  noteBase(found);
  for (const row of pairs.rows.filter(({ id }) => id === found.id)) row.corrected = found.corrected;
  pairs.redraw();
}

function noteBase(state) {
  $("waiting").hidden = !state.waiting;
  $("waiting").replaceChildren(`Changed pairs that wait for `, make("code", {}, "ebmt rebuild"), `: ${number(state.waiting)}.`);
  if (build && build !== state.build) score();
  build = state.build;
}

/** Resolves when a moment's scoring is done. The rest goes on, and never reorders an open list. */
function score() {
  return new Promise((ready, fail) => {
    const steps = async () => {
      for (let done = 0, opening; done < 1; ) {
        ({ done } = await ask("ranking", {}));
        opening ??= performance.now() + PATIENCE; // The first step also loads the aligner.
        $("ranking").textContent = `The most doubtful first. ${Math.floor(100 * done)}% are scored.`;
        $("sort-again").hidden = listed === undefined;
        if (done === 1 || performance.now() > opening) ready();
      }
    };
    scoring = scoring.then(steps).catch(fail);
  });
}

/** Show the pair with this id, even if it is not on the list's page. Without one, the list's choice. */
async function showPairs(id) {
  if (listed === undefined) await score().then(() => pairs.show());
  pairs.select(id ? pairs.rows.findIndex((row) => row.id === id) : Math.max(0, pairs.chosen));
  if (id) visit("pair", id, id);
}

$("pair-search").oninput = $("pair-filter").oninput = () => inTurn(() => query() === listed || pairs.show());
$("sort-again").onclick = () => {
  $("sort-again").hidden = true;
  $("pairs").focus();
  inTurn(() => pairs.show());
};
