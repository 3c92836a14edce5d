// Shows the screen that the address names: a job, or else the start.

import { $, complain, counted, say } from "./dom.js";
import { Editor } from "./editor.js";
import { Job } from "./job.js";
import { lastAdded } from "./memory.js";
import { connect } from "./server.js";
import { showStart, started } from "./start.js";
import { savedJob, savedRows } from "./store.js";

// Two tabs on one job would overwrite each other's rows, so the later one takes it over.
const tabs = new BroadcastChannel("ebmt");
let screen = new AbortController();

async function show() {
  screen.abort();
  const { signal } = (screen = new AbortController());
  const id = location.hash.slice(1);
  if (id) tabs.postMessage(id);
  const opened = id && (started?.id === id ? started : await savedJob(id));
  const saved = opened && (await savedRows(id));
  if (signal.aborted) return;
  document.body.dataset.screen = opened ? "job" : "start";
  document.title = opened ? `${opened.name} · ebmt` : "ebmt";
  if (!opened) {
    if (id) complain("This browser has no such job.");
    else say();
    return showStart();
  }
  say(
    opened.kept > 0 &&
      `Not shown: ${counted(opened.kept, "segment")} with a translation, or in need of none.`,
  );
  const job = new Job(opened, saved);
  const added = lastAdded();
  const stale = job.rows.filter((row) => row.draft && row.drafted < added);
  job.update(stale, { stale: true });
  new Editor(job, signal);
}

tabs.onmessage = ({ data: id }) => {
  if (id !== location.hash.slice(1)) return;
  history.pushState(null, "", "#");
  show();
  say("That job is now open in another tab.");
};

new ResizeObserver(() =>
  document.documentElement.style.setProperty("--top", `${$("top").offsetHeight}px`),
).observe($("top"));
addEventListener("hashchange", show);
connect();
show();
