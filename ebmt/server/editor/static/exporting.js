// Getting the translation out: to the clipboard, or as a file in the source's own format.

import { complain, counted, element, say } from "./dom.js";
import { upload } from "./server.js";

export const copy = (job, drafting) => whenDrafted(job, drafting, "Copy", copyNow);
export const download = (job, drafting) => whenDrafted(job, drafting, "Download", downloadNow);

/** Wait for the drafts that are still to come, unless the user would rather not. */
async function whenDrafted(job, drafting, verb, action) {
  const count = drafting.waiting().length;
  const anyway = element("button", { onclick: deliver }, `${verb} it as it is`);
  async function deliver() {
    anyway.remove();
    try {
      say(`${await action(job)} ${summary(job)}`);
    } catch (error) {
      complain(`${verb} failed. ${error.message}`);
    }
  }
  if (!count) return deliver();
  say(`Waiting for the drafts of ${counted(count, "row")}. `, anyway);
  await drafting.finish();
  if (!anyway.isConnected) return; // The user has gone on to something else.
  if (drafting.waiting().length) anyway.before("They are not coming. ");
  else await deliver();
}

const textOf = (job) =>
  job.segments.map((segment) => job.textOf(segment)).join(job.is_text ? "" : "\n");

/** Unlike `navigator.clipboard`, this also works on a page that is served by plain HTTP. */
function copyNow(job) {
  const fillClipboard = (event) => {
    event.clipboardData.setData("text/plain", textOf(job));
    event.preventDefault();
  };
  document.addEventListener("copy", fillClipboard);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fillClipboard);
  if (!isCopied) throw new Error("Press Copy again.");
  return "Copied.";
}

async function downloadNow(job) {
  const content = job.is_text ? new Blob([textOf(job)]) : await (await filled(job)).blob();
  const href = URL.createObjectURL(content);
  const name = job.file.name.replace(/\.(gz|xz|bz2)$/i, "").replace(/(\.[^.]*)?$/, `.${job.to}$1`);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${name}.`;
}

function filled(job) {
  const segments = job.segments.map((segment) => {
    const rows = job.rowsOf(segment);
    const drafts = rows
      .filter((row) => !row.confirmed && !row.edited && row.draft)
      .map((row) => row.draft);
    const isDraft = drafts.length === rows.length;
    return {
      source: segment.source,
      target: rows.some((row) => row.target.trim()) ? job.textOf(segment) : "",
      rows:
        rows.length > 1
          ? `Rows ${rows[0].number + 1} to ${rows.at(-1).number + 1}`
          : `Row ${rows[0].number + 1}`,
      note: drafts.map((draft) => draft.note).join(" ") || "ebmt: edited, but not confirmed",
      match: isDraft ? Math.min(...drafts.map((draft) => draft.match)) : 0,
      exact: isDraft && drafts.every((draft) => draft.exact),
      confirmed: rows.every((row) => row.confirmed),
    };
  });
  return upload("fill", job.file, {
    encoding: job.encoding,
    to: job.to,
    segments: new Blob([JSON.stringify(segments)]),
  });
}

function summary({ rows, left }) {
  const empty = rows.filter((row) => !row.target.trim()).length;
  const open = rows.filter((row) => !row.confirmed).length - empty;
  const parts = [
    open && `${counted(open, "row")} not confirmed`,
    empty && `${counted(empty, "row")} not translated`,
    left &&
      `${counted(left, "passage")} that no row could hold, such as code, to translate in the file`,
  ].filter(Boolean);
  return parts.length ? `It has ${parts.join(", and ")}.` : "Every row is confirmed.";
}
