// Verdicts on CAPs and on whole patterns.
const FILTERS = {
  all: () => true,
  used: (cap) => !cap.rejected,
  rejected: (cap) => cap.rejected,
  classed: (cap) => cap.verdict && cap.verdict !== "reject",
  own: (cap) => !cap.lent,
};
const NAMED_IN_DIALOG = 8;

class ReviewFinder extends PatternFinder {
  isWanted(cap) {
    return super.isWanted(cap) && FILTERS[$("cap-filter").value](cap);
  }
}

const patterns = new ReviewFinder((cap, address) => {
  visit("cap", cap?.id, address);
  showBulk();
  if (!cap) return;
  $("judge-pattern").textContent = cap.pattern_rejected ? "Restore the pattern" : "Reject the whole pattern";
  for (const button of $("verdicts").children) {
    button.ariaPressed = button.value === (cap.rejected ? "reject" : (cap.verdict ?? ""));
    button.disabled = cap.pattern_rejected;
  }
}, inTurn);

const toReject = () => ($("search").value.trim() ? patterns.named.filter((cap) => !cap.rejected) : []);
const toRestore = () => patterns.named.filter((cap) => cap.rejected && !cap.pattern_rejected);

function showBulk() {
  for (const [id, verb, caps] of [["reject-all", "Reject", toReject()], ["restore-all", "Restore", toRestore()]]) {
    $(id).hidden = caps.length < 2;
    $(id).textContent = `${verb} all ${counted(caps.length, "CAP")}${$("search").value.trim() && " with these words"}`;
  }
}

/** The chosen CAP stays on show, whatever the filter, so that its verdict can be taken back. */
async function judge(kind, ids, verdict, message) {
  const chosen = patterns.cap.id;
  await patterns.find(await save(kind, { ids, verdict }, () => `${message} This holds at once.`), chosen);
}

function judgeAll(caps, verdict, question, message) {
  const names = caps.slice(0, NAMED_IN_DIALOG).map((cap) => `${chainOf(cap)} → ${cap.english}`);
  const rest = caps.length > names.length ? [`and ${number(caps.length - names.length)} more`] : [];
  if (!confirm([`${question}?\n`, ...names, ...rest].join("\n"))) return;
  return judge("caps", caps.map(({ id }) => id), verdict, `${counted(caps.length, "CAP")} ${message}.`);
}

function verdictMessage(cap, verdict) {
  if (verdict !== "reject") return verdict ? `Its class is ${verdict}.` : "The counts give its class.";
  const twin = patterns.caps.find((each) => each !== cap && !each.rejected && chainOf(each) === chainOf(cap));
  if (twin) return `It is rejected, but these words have another CAP: ${twin.english}.`;
  const others = patterns.caps.filter((each) => each.pattern_id === cap.pattern_id && each !== cap && !each.rejected);
  const rest = others.length ? ` The pattern stays for other words, by ${counted(others.length, "other CAP")}.` : "";
  return `No pattern now condenses ${chainOf(cap)}.${rest}`;
}

for (const button of $("verdicts").children) {
  const verdict = button.value || null;
  button.onclick = () => inTurn(() => judge("caps", [patterns.cap.id], verdict, verdictMessage(patterns.cap, verdict)));
}
$("judge-pattern").onclick = () =>
  inTurn(() => {
    const { pattern_id, pattern_rejected } = patterns.cap;
    const message = `The pattern is ${pattern_rejected ? "restored" : "rejected"}.`;
    return judge("patterns", [pattern_id], pattern_rejected ? null : "reject", message);
  });
$("reject-all").onclick = () => inTurn(() => judgeAll(toReject(), "reject", $("reject-all").textContent, "are rejected"));
$("restore-all").onclick = () => inTurn(() => judgeAll(toRestore(), null, $("restore-all").textContent, "are restored"));
$("cap-filter").oninput = () => inTurn(() => patterns.find());

async function showCaps(id) {
  await patterns.find(await ask("caps"), id ?? patterns.cap?.id);
  if (id && patterns.cap?.id !== id) throw new Error("The base no longer has this CAP. Choose another.");
}
