// Lists and CAPs, for the report and the review page. Text only ever becomes text nodes.
const $ = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const PAGE = 100;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const inJapanese = (text) => make("span", { lang: "ja" }, text);
const bothSides = (japanese, english) => [inJapanese(japanese), make("small", {}, english)];
const badge = (text, kind = text) => make("span", { className: `badge ${kind}` }, text);

function showPicture(svg) {
  $("picture").replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

/** A list box that shows a page at a time. `load(start)` gives {rows, total}, or a promise of it. */
class Listing {
  rows = [];
  start = 0;
  total = 0;
  chosen = 0;
  turn = 0;

  constructor(name, { load, draw, choose }) {
    Object.assign(this, { name, load, draw, choose, box: $(name) });
    $(`${name}-previous`).onclick = () => this.show(this.start - PAGE);
    $(`${name}-next`).onclick = () => this.show(this.start + PAGE);
    this.box.onkeydown = (event) => {
      const ends = { Home: -this.chosen, End: this.rows.length - 1 - this.chosen };
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8, ...ends }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.move(step);
    };
  }

  async show(start = 0, chosen = 0) {
    const turn = ++this.turn;
    const { rows, total } = await this.load(start);
    if (turn !== this.turn) return; // A later search has overtaken this one.
    Object.assign(this, { rows, total, start });
    this.redraw();
    const range = `${number(start + 1)}–${number(start + rows.length)} of ${number(total)}`;
    $(`${this.name}-count`).textContent = total ? range : "Nothing found";
    $(`${this.name}-previous`).disabled = !start;
    $(`${this.name}-next`).disabled = start + PAGE >= total;
    this.select(chosen);
  }

  redraw() {
    const option = (row, index) => {
      const own = { id: `${this.name}-${index}`, role: "option", onclick: () => this.select(index) };
      return make("li", { ...own, ariaSelected: index === this.chosen }, ...this.draw(row));
    };
    this.box.replaceChildren(...this.rows.map(option));
  }

  move(step) {
    const wanted = Math.max(0, Math.min(this.start + this.chosen + step, this.total - 1));
    const start = wanted - (wanted % PAGE);
    return start === this.start ? this.select(wanted - start) : this.show(start, wanted - start);
  }

  select(index) {
    const { box } = this;
    this.chosen = index;
    [...box.children].forEach((option, each) => (option.ariaSelected = each === index));
    const option = box.children[index];
    box.setAttribute("aria-activedescendant", option?.id ?? "");
    if (option) {
      const lowest = option.offsetTop + option.offsetHeight - box.clientHeight;
      box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), option.offsetTop);
    }
    return this.choose(this.rows[index]);
  }
}

const pageOf = (rows, start) => ({ rows: rows.slice(start, start + PAGE), total: rows.length });
const folded = (text) => text.normalize("NFKC").toLowerCase();

const collator = new Intl.Collator("ja");
const ORDERS = {
  frequency: () => 0, // As they come.
  parent: (a, b) => b.parent_frequency - a.parent_frequency,
  child: (a, b) => b.child_frequency - a.child_frequency,
  pairs: (a, b) => b.sources.length - a.sources.length,
  verb: (a, b) => collator.compare(a.verb, b.verb),
};

/** The list of CAPs with its search, filter and sort. */
class CapFinder extends Listing {
  caps = [];
  found = [];

  constructor(choose) {
    super("caps", { load: (start) => pageOf(this.found, start), draw: capRow, choose });
    for (const id of ["search", "class", "sort"]) $(id).oninput = () => this.find();
  }

  find(caps = this.caps) {
    const [words, context] = [folded($("search").value).split(/\s+/), $("class").value];
    const fits = (cap) => {
      cap.text ??= folded([cap.verb, cap.child + cap.middle + cap.parent, cap.pattern, ...cap.sources.flatMap((each) => each.slice(1))].join("\n"));
      return (!context || cap.context === context) && words.every((word) => cap.text.includes(word));
    };
    this.caps = caps;
    this.found = caps.filter(fits).sort(ORDERS[$("sort").value]);
    return this.show();
  }
}

function capRow(cap) {
  return [
    badge(cap.verdict === "reject" ? "reject" : cap.context),
    make("div", {}, ...bothSides(cap.child + cap.middle + cap.parent, cap.english)),
    make("small", {}, `P ${cap.parent_frequency} · C ${cap.child_frequency}`),
  ];
}

function showCapHeading(cap) {
  const chain = make("span", { lang: "ja" }, cap.child, make("s", {}, cap.middle), cap.parent);
  const counts = ` freq(P) ${cap.parent_frequency}, freq(C) ${cap.child_frequency}`;
  $("chain").replaceChildren(chain, ` → ${cap.english}`);
  $("pattern").textContent = cap.pattern;
  $("context").replaceChildren(badge(cap.context), counts, cap.verdict ? " (corrected)" : "");
}

/** A button for each source pair. `open(sentence)` is called for the first at once. */
function showSources(cap, open) {
  const buttons = cap.sources.map(([sentence, ...texts]) => {
    const button = make("button", {}, ...bothSides(...texts));
    button.onclick = () => {
      buttons.forEach((each) => (each.ariaCurrent = each === button));
      open(sentence);
    };
    return button;
  });
  $("sources").replaceChildren(...buttons.map((button) => make("li", {}, button)));
  buttons[0].click();
}

/** Single keys do nothing while the user types, or with a modifier held. */
function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (!isPlain || event.target.matches("input, select") || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  });
}
