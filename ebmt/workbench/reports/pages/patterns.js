// CAPs grouped by pattern: their list, and the chosen one's CAPs, reasons and source pairs.
const collator = new Intl.Collator("ja");
const most = (caps, field) => caps.reduce((best, cap) => Math.max(best, cap[field]), 0);
const ORDERS = {
  frequency: () => 0, // As they come.
  parent: (a, b) => most(b.found, "parent_frequency") - most(a.found, "parent_frequency"),
  child: (a, b) => most(b.found, "child_frequency") - most(a.found, "child_frequency"),
  pairs: (a, b) => b.pairs - a.pairs,
  verb: (a, b) => collator.compare(a.caps[0].verb, b.caps[0].verb),
};
const chainOf = (cap) => cap.child + cap.middle + cap.parent;

/** The patterns, with their search, filter and sort. `open(cap, address)` shows a source pair. */
class PatternFinder extends Listing {
  caps = [];
  found = []; // Patterns, each with all its `caps` and those that were `found`.
  named = []; // The CAPs that were found by their own words, and not by a source pair's.
  cap;

  constructor(open, run) {
    const choose = (pattern) => this.showPattern(pattern);
    super("patterns", { load: (start) => pageOf(this.found, start), draw: patternRow, choose, run });
    this.open = open;
    for (const id of ["search", "class", "sort"]) $(id).oninput = () => this.run(() => this.find());
  }

  isWanted(cap) {
    return !$("class").value || cap.context === $("class").value;
  }

  /** List what fits the controls. The CAP with the id `kept` is listed in any case, and chosen. */
  async find(caps = this.caps, kept) {
    const words = folded($("search").value).split(/\s+/);
    const holds = (text) => words.every((word) => text.includes(word));
    const byId = new Map();
    [this.caps, this.named] = [caps, []];
    for (const cap of caps) {
      cap.words ??= folded([cap.verb, chainOf(cap), cap.english, cap.pattern].join("\n"));
      cap.text ??= cap.words + folded(cap.sources.flatMap((each) => ["", ...each.slice(1)]).join("\n"));
      if (!byId.has(cap.pattern_id)) byId.set(cap.pattern_id, { caps: [], found: [], pairs: 0, isNamed: false });
      const [pattern, isWanted, isNamed] = [byId.get(cap.pattern_id), this.isWanted(cap), holds(cap.words)];
      pattern.caps.push(cap);
      pattern.pairs += cap.sources.length;
      if ((isWanted && holds(cap.text)) || cap.id === kept) pattern.found.push(cap);
      if (isWanted && isNamed) this.named.push(cap);
      pattern.isNamed ||= isNamed && pattern.found.at(-1) === cap;
    }
    const order = (a, b) => b.isNamed - a.isNamed || ORDERS[$("sort").value](a, b);
    this.found = [...byId.values()].filter(({ found }) => found.length).sort(order);
    const place = Math.max(0, this.found.findIndex(({ found }) => found.some(({ id }) => id === kept)));
    this.cap = caps.find(({ id }) => id === kept);
    await this.show(place - (place % PAGE), place % PAGE);
    const total = this.found.reduce((sum, { found }) => sum + found.length, 0);
    $("patterns-total").textContent = `${counted(this.found.length, "pattern")}, ${counted(total, "CAP")}`;
  }

  showPattern(pattern) {
    if (!pattern) return this.open((this.cap = undefined));
    const { caps, found, pairs } = pattern;
    const fitting = found.length < caps.length ? `; ${number(found.length)} found` : "";
    $("pattern").replaceChildren(caps[0].pattern, " ", ...(caps[0].pattern_rejected ? [badge("rejected")] : []));
    $("pattern-about").textContent = `The pattern of ${counted(caps.length, "CAP")}, in ${counted(pairs, "pair")}${fitting}.`;
    const first = this.named.find((cap) => cap.pattern_id === caps[0].pattern_id);
    const chosen = found.indexOf(found.includes(this.cap) ? this.cap : (first ?? found[0]));
    this.offer("members", found, memberRow, (cap) => this.showCap(cap), chosen);
  }

  showCap(cap) {
    this.cap = cap;
    const chain = make("span", { lang: "ja" }, cap.child, make("s", {}, cap.middle), cap.parent);
    $("chain").replaceChildren(chain, ` → ${cap.english} `, ...states(cap));
    $("reason").replaceChildren(badge(cap.context), " ", cap.reason);
    $("reach").textContent = cap.rejected ? "Nothing, while it is rejected." : cap.reach;
    this.offer("sources", cap.sources, ([, ...texts]) => bothSides(...texts), ([address]) => this.open(cap, address), 0);
  }

  /** Fill an element with a button for each item, and choose one of them. */
  offer(id, items, draw, choose, chosen) {
    const press = (index) => {
      buttons.forEach((button, each) => (button.ariaCurrent = each === index));
      choose(items[index]);
    };
    const buttons = items.map((item, index) => make("button", { onclick: () => this.run(() => press(index)) }, ...draw(item)));
    $(id).replaceChildren(...buttons);
    press(chosen);
    $(id).scrollTop = buttons[chosen].offsetTop - $(id).clientHeight / 2;
  }
}

function states(cap) {
  return [cap.rejected && badge("rejected"), " ", cap.lent && badge("background")].filter(Boolean);
}

function memberRow(cap) {
  return [inJapanese(`${cap.child}・${cap.parent}`), ...(cap.rejected ? [badge("rejected")] : [])];
}

function patternRow({ caps, found, isNamed }) {
  const rejected = caps.filter((cap) => cap.rejected).length;
  const [japanese, ...english] = caps[0].pattern.split(" → ");
  const notes = [
    english.join(" → "),
    !isNamed && "found in a source pair",
    rejected && !caps[0].pattern_rejected && `${number(rejected)} rejected`,
    caps.every((cap) => cap.lent) && "background",
  ];
  return [
    ...[...new Set(found.map((cap) => cap.context))].map((context) => badge(context)),
    make("div", {}, ...bothSides(japanese, notes.filter(Boolean).join(" · "))),
    caps[0].pattern_rejected ? badge("rejected") : make("small", {}, counted(caps.length, "CAP")),
  ];
}
