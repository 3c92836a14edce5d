async function unpacked(script) {
  const bytes = Uint8Array.from(atob(script.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

let wanted;
async function openPicture(sentence) {
  wanted = sentence;
  const batches = [...document.querySelectorAll("script[data-last]")];
  const pictures = await unpacked(batches.find((batch) => sentence <= Number(batch.dataset.last)));
  if (wanted === sentence) showPicture(pictures[sentence]);
}

function showVerb(verb) {
  const row = ([japanese, english, frequency]) =>
    make("tr", {}, make("th", { scope: "row" }, inJapanese(japanese), ` / ${english}`), make("td", {}, frequency));
  $("fragments").hidden = !verb;
  if (!verb) return;
  $("verb").textContent = verb.verb;
  $("parents").replaceChildren(...verb.parents.map(row));
  $("children").replaceChildren(...verb.children.map(row));
}

function verbRow({ verb, parents, children }) {
  const commonest = parents.slice(0, 4).map(([japanese, , frequency]) => `${japanese} ${frequency}`);
  const sizes = `${counted(parents.length, "parent")} · ${counted(children.length, "child", "children")}`;
  return [make("div", {}, ...bothSides(verb, commonest.join(", "))), make("small", {}, sizes)];
}

const data = await unpacked($("data"));
const verbs = new Listing("verbs", {
  load(start) {
    const wanted = folded($("verb-search").value.trim());
    return pageOf(data.verbs.filter(({ verb }) => folded(verb).includes(wanted)), start);
  },
  draw: verbRow,
  choose: showVerb,
});
const patterns = new PatternFinder((cap, sentence) => {
  $("detail").hidden = !cap;
  if (cap) openPicture(sentence);
});

$("verb-search").oninput = () => verbs.show();
onKeys({ "/": () => $("search").focus() });
patterns.find(data.caps);
verbs.show();
