// Lists, pictures and keys, for the report and the review page. Text only ever becomes text nodes.
const $ = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const PAGE = 100;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const inJapanese = (text) => make("span", { lang: "ja" }, text);
const bothSides = (japanese, english) => [inJapanese(japanese), make("small", {}, english)];
const badge = (text, kind = text) => make("span", { className: `badge ${kind}` }, text);

/** Both drawings of a pair. The style sheet shows the one that suits the width. */
function showPicture(pictures) {
  const drawn = Object.entries(pictures).map(([size, svg]) => {
    const element = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    element.dataset.size = size;
    return element;
  });
  $("picture").replaceChildren(...drawn);
}

/**
 * A list box that shows a page at a time. `load(start)` gives {rows, total}, or a promise of it.
 * All that the user does to it is passed to `run`, which may make it wait its turn.
 */
class Listing {
  rows = [];
  start = 0;
  total = 0;
  chosen = 0;

  constructor(name, { load, draw, choose, run = (action) => action() }) {
    Object.assign(this, { name, load, draw, choose, run, box: $(name) });
    $(`${name}-previous`).onclick = () => run(() => this.turn(-PAGE));
    $(`${name}-next`).onclick = () => run(() => this.turn(PAGE));
    this.box.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8, Home: -Infinity, End: Infinity }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      run(() => this.move(step));
    };
  }

  async show(start = 0, chosen = 0) {
    const { rows, total } = await this.load(start);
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
      const own = { id: `${this.name}-${index}`, role: "option", onclick: () => this.run(() => this.select(this.rows.indexOf(row))) };
      return make("li", { ...own, ariaSelected: index === this.chosen }, ...this.draw(row));
    };
    this.box.replaceChildren(...this.rows.map(option));
  }

  turn(step) {
    const start = this.start + step;
    if (start >= 0 && start < this.total) return this.show(start);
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
    this.choose(this.rows[index]);
  }
}

const pageOf = (rows, start) => ({ rows: rows.slice(start, start + PAGE), total: rows.length });
const folded = (text) => text.normalize("NFKC").toLowerCase();

/** Single keys do nothing while the user types, or with a modifier held. */
function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (!isPlain || event.isComposing || event.target.matches("input, select") || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  });
}
