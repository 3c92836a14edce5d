// What the page says of the user's memory, and adding a file to it.

import { $, complain, counted, onFile, say } from "./dom.js";
import { connect, server, upload } from "./server.js";

const FEW = 100; // Pairs. With fewer, most drafts rest on the starter corpus.
const HOUR = 3_600_000; // Milliseconds. A large memory takes many minutes to add.

/** When a file was last added, in any tab. Drafts from before then are stale. */
export const lastAdded = () => Number(localStorage.getItem("memory added"));

async function add(file) {
  say(`Adding ${file.name}. A large memory takes some minutes…`);
  const reply = await upload("memory", file, { encoding: $("encoding").value }, HOUR);
  const { added, skipped } = await reply.json();
  const reasons = Object.entries(skipped).map(([why, count]) => ` Skipped, ${why}: ${count}.`);
  const advice = added > 0 && " They are in use now; run ebmt rebuild to train on them too.";
  localStorage.setItem("memory added", Date.now());
  await connect();
  say(`Added ${counted(added, "pair")}.`, advice, reasons);
}

onFile($("memory"), (file) => add(file).catch((error) => complain(`Not added: ${error.message}`)));

server.addEventListener("ready", () => {
  const { writable, pairs } = server.status;
  document.body.dataset.writable = writable;
  $("pairs").textContent = `It has ${pairs ? counted(pairs, "pair") : "no pairs"} of your own.`;
  $("starter").hidden = $("no-memory").hidden = pairs >= FEW;
});
