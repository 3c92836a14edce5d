// The two views, their lasting addresses (#pair=ID and #cap=ID), and the keys.
const VIEWS = {
  pair: { listing: pairs, search: "pair-search", show: showPairs },
  cap: { listing: patterns, search: "search", show: showCaps },
};
let view = "pair";

/** A list has chosen something: give it the page's address, and show this pair for it. */
function visit(kind, id, pairId) {
  if (kind !== view) return;
  history.replaceState(null, "", id ? `#${kind}=${id}` : `#${kind}`);
  openPair(pairId);
}

function showView(kind, id) {
  view = kind;
  const isCaps = kind === "cap";
  $("show-pairs").ariaPressed = $("cap").hidden = $("caps-view").hidden = !isCaps;
  $("show-caps").ariaPressed = $("texts").hidden = $("pairs-view").hidden = isCaps;
  return VIEWS[kind].show(id);
}

function followAddress() {
  const [, kind = "pair", id] = location.hash.match(/^#(pair|cap)(?:=(.+))?$/) ?? [];
  inTurn(() => showView(kind, id));
}

$("show-pairs").onclick = () => inTurn(() => showView("pair"));
$("show-caps").onclick = () => inTurn(() => showView("cap"));
for (const { listing, search } of Object.values(VIEWS)) {
  $(search).onkeydown = (event) => event.key === "Enter" && !event.isComposing && listing.box.focus();
}

const shortcuts = [...document.querySelectorAll("[aria-keyshortcuts]")];
onKeys({
  ...Object.fromEntries(shortcuts.map((button) => [button.ariaKeyShortcuts, () => button.click()])),
  "/": () => $(VIEWS[view].search).focus(),
  e: () => $("picture").focus(),
  j: () => inTurn(() => VIEWS[view].listing.move(1)),
  k: () => inTurn(() => VIEWS[view].listing.move(-1)),
});
addEventListener("hashchange", followAddress);
followAddress();
