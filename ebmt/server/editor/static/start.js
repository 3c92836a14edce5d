// The first screen: starting a job, or going back to one.

import { $, complain, counted, element, fill, isComposing, onFile, say } from "./dom.js";
import { server, upload, uploadLimit } from "./server.js";
import { deleteJob, saveJob, savedJobs, savedRows } from "./store.js";

const NAME = 24; // Characters of a pasted text that name its job.
const PLACEHOLDERS = {
  ja: "ここに日本語を貼り付けてください。",
  en: "Paste English here.",
};

/** The job that was started last, which the browser may have failed to store. */
export let started;

export async function showStart() {
  $("text").focus();
  const jobs = (await savedJobs()).sort((a, b) => b.date - a.date);
  fill($("jobs"), await Promise.all(jobs.map(jobItem)));
  $("saved").hidden = !jobs.length;
}

async function jobItem({ id, name, rows, date }) {
  const saved = await savedRows(id);
  const count = (flag) => saved.filter((row) => row[flag]).length;
  const progress = `${count("confirmed")} of ${counted(rows.length - count("joined"), "row")}`;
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
      `${progress} confirmed · ${new Date(date).toLocaleDateString()}`,
    ),
    element("button", { onclick: remove, ariaLabel: `Delete ${name}` }, "Delete"),
  );
}

async function startJob(file, name, encoding) {
  say(`Opening ${name}…`);
  const opened = await (await upload("open", file, { encoding, to: $("to").value })).json();
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  await saveJob((started = { ...opened, id, name, file, encoding, date: Date.now() }));
  location.hash = id;
}

async function startPasted() {
  const text = $("text").value;
  const letters = [...text.trim().split("\n")[0]];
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

function showDirection() {
  const from = $("to").value === "en" ? "ja" : "en";
  const model = server.status?.model;
  const unaided = from === "en" && "Into Japanese you get matches, and no machine drafts.";
  localStorage.setItem("to", $("to").value);
  Object.assign($("text"), { lang: from, placeholder: PLACEHOLDERS[from] });
  fill($("maker"), model ? `Rows with no exact match are sent to your model, ${model}.` : unaided);
}

/** One at a time, so that a second press starts no second job. */
async function attempt(action, ...given) {
  if ($("start").ariaBusy) return;
  $("start").ariaBusy = true;
  await action(...given).catch((error) => complain(`Not opened: ${error.message}`));
  $("start").ariaBusy = null;
}

onFile($("file"), (file) => attempt(startFile, file));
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
  showDirection();
  for (const each of document.querySelectorAll(".limit")) each.textContent = uploadLimit();
});
