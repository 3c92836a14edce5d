// The first screen: starting a job, going back to one, and adding a memory.

import { $, complain, counted, element, fill, isComposing, say } from "./dom.js";
import { connect, server, upload, uploadLimit } from "./server.js";
import { deleteJob, saveJob, savedJobs, savedRows } from "./store.js";

const NAME = 24; // Characters of a pasted text that name its job.
const HOUR = 3_600_000; // Milliseconds. A large memory takes many minutes to add.

/** The job that was started last, which the browser may have failed to store. */
export let started;

export async function showStart() {
  $("text").focus();
  const jobs = (await savedJobs()).sort((a, b) => b.date - a.date);
  fill($("jobs"), await Promise.all(jobs.map(jobItem)));
  $("saved").hidden = !jobs.length;
}

async function jobItem({ id, name, rows, date }) {
  const done = (await savedRows(id)).filter((row) => row.confirmed).length;
  async function remove() {
    if (!confirm(`Delete ${name} from this browser? What it taught stays in the memory.`)) return;
    await deleteJob(id);
    await showStart();
  }
  return element(
    "li",
    { className: "line" },
    element("a", { href: `#${id}`, className: "grow" }, name),
    element(
      "span",
      { className: "soft" },
      `${done} of ${counted(rows.length, "row")} confirmed · ${new Date(date).toLocaleDateString()}`,
    ),
    element("button", { onclick: remove, ariaLabel: `Delete ${name}` }, "Delete"),
  );
}

async function startJob(file, name, encoding) {
  say(`Opening ${name}…`);
  const opened = JSON.parse(
    await (await upload("open", file, { encoding, to: $("to").value })).text(),
  );
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  await saveJob((started = { ...opened, id, name, file, encoding, date: Date.now() }));
  location.hash = id;
}

async function startPasted() {
  const text = $("text").value,
    letters = [...text.trim().split("\n")[0]];
  if (!letters.length) throw new Error("Paste some text first, or open a file.");
  const name = letters.slice(0, NAME).join("") + (letters.length > NAME ? "…" : "");
  await startJob(new File([text], "text.txt"), name, "");
  if ($("text").value === text) localStorage.setItem("text", ($("text").value = ""));
}

/** The job keeps a copy, since the file may be changed or moved before it is done. */
async function startFile(file) {
  const copy =
    file.size > server.status?.max_upload ? file : new File([await file.arrayBuffer()], file.name);
  await startJob(copy, file.name, $("encoding").value);
}

async function addMemory(file) {
  say(`Adding ${file.name}. A thousand pairs take a few seconds…`);
  const reply = await upload("memory", file, { encoding: $("encoding").value }, HOUR);
  const { added, skipped } = JSON.parse(await reply.text());
  const reasons = Object.entries(skipped).map(
    ([reason, count]) => ` Skipped, ${reason}: ${count}.`,
  );
  localStorage.setItem("memory added", Date.now());
  await connect();
  say(
    `Added ${counted(added, "pair")}.`,
    reasons,
    added > 0 && " They are in use now; run ebmt rebuild to train on them too.",
  );
}

function showDirection() {
  const isIntoEnglish = $("to").value === "en",
    model = server.status?.model;
  localStorage.setItem("to", $("to").value);
  $("text").lang = isIntoEnglish ? "ja" : "en";
  $("text").placeholder = isIntoEnglish
    ? "ここに日本語を貼り付けてください。"
    : "Paste English here.";
  if (model) $("maker").textContent = `Rows with no exact match are sent to your model, ${model}.`;
  else
    $("maker").textContent = isIntoEnglish
      ? ""
      : "Into Japanese you get exact and fuzzy matches, and no machine drafts.";
}

/** One at a time, so that a second press starts no second job. */
async function attempt(action, ...given) {
  if ($("start").ariaBusy) return;
  $("start").ariaBusy = true;
  await action(...given).catch((error) => complain(`That failed: ${error.message}`));
  $("start").ariaBusy = null;
}

for (const [id, action] of [
  ["file", startFile],
  ["memory", addMemory],
]) {
  $(id).onchange = async () => {
    if ($(id).files.length) await attempt(action, $(id).files[0]);
    $(id).value = "";
  };
}
$("translate").onclick = () => attempt(startPasted);
$("to").value = localStorage.getItem("to") ?? "en";
$("to").onchange = showDirection;
$("text").value = localStorage.getItem("text") ?? "";
$("text").oninput = () => localStorage.setItem("text", $("text").value);
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !isComposing(event))
    attempt(startPasted);
};

server.addEventListener("ready", () => {
  const { writable, pairs } = server.status;
  document.body.dataset.writable = writable;
  showDirection();
  $("pairs").textContent = pairs
    ? `It has ${counted(pairs, "pair")} of your own.`
    : "It has no pairs of your own yet.";
  $("starter").hidden = $("no-memory").hidden = pairs >= 100;
  for (const each of document.querySelectorAll(".limit")) each.textContent = uploadLimit();
});
