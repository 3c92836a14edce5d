// Calls to the server, and the banner that offers a way on when it dies, hangs or wants a key.

import { $ } from "./dom.js";

const PATIENCE = 10_000; // Milliseconds before a call counts as slow.
const RETRY = 2_000;
const TROUBLES = {
  dead: "The server does not answer. Your work is kept, and goes on when ebmt serve is back.",
  slow: "The server is taking a long time. You can keep typing, and your work is kept.",
  model: "Your model gives no drafts. ",
  key: "The server wants its API key. Your work is kept.",
};

/** The server gave no answer to the call itself, unlike one that refuses what it was sent. */
export class Unanswered extends Error {}

/** Holds the server's `status`, and sends "ready" each time that it is reached anew. */
export const server = Object.assign(new EventTarget(), { status: null, trouble: null });

const slowCalls = new Set();
let key = new URLSearchParams(location.search).get("api_key") ?? sessionStorage.getItem("key");
let retrying;

export async function post(path, fields, patience = PATIENCE) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(fields);
  return (await call(path, { method: "POST", headers, body }, patience)).json();
}

/** Send a file, with any other fields. The reply is a Response. */
export async function upload(action, file, fields, patience = PATIENCE) {
  if (file.size > server.status?.max_upload)
    throw new Error(`${file.name}: over ${uploadLimit()}. Split it.`);
  const body = new FormData();
  for (const [name, value] of Object.entries({ file, ...fields })) body.append(name, value);
  return call(`/editor/files/${action}`, { method: "POST", body }, patience);
}

export const uploadLimit = () => `${server.status.max_upload / 1e6} MB`;

export async function connect() {
  clearTimeout(retrying);
  try {
    server.status = await (await call("/editor/status")).json();
  } catch (error) {
    if (!(error instanceof Unanswered)) report("dead"); // A proxy answered in its place.
    return;
  }
  report(null);
  server.dispatchEvent(new Event("ready"));
}

async function call(path, { headers, ...options } = {}, patience = PATIENCE) {
  const abandon = new AbortController();
  const timer = setTimeout(() => {
    slowCalls.add(abandon);
    report("slow");
  }, patience);
  if (key) headers = { ...headers, Authorization: `Basic ${btoa(`:${encodeURI(key)}`)}` };
  let response;
  try {
    // A relative address would inherit a password in the page's own, which fetch refuses.
    response = await fetch(location.origin + path, { ...options, headers, signal: abandon.signal });
    await response.clone().blob(); // It may yet stop halfway.
  } catch {
    if (!abandon.signal.aborted) report("dead");
    throw new Unanswered("the server did not answer.");
  } finally {
    clearTimeout(timer);
    if (slowCalls.delete(abandon) && !slowCalls.size && server.trouble === "slow") connect();
  }
  if (response.ok) return response;
  if (response.headers.has("WWW-Authenticate")) {
    report("key");
    throw new Unanswered("the server wants its API key.");
  }
  const refusal = await response.json().catch(() => null);
  if (refusal?.error && response.status !== 502) throw new Error(refusal.error);
  report(refusal?.error ? "model" : "dead", refusal?.error);
  throw new Unanswered(`the server did not answer (status ${response.status}).`);
}

function report(trouble, detail = "") {
  clearTimeout(retrying);
  if (trouble === "dead") retrying = setTimeout(connect, RETRY);
  if (trouble === server.trouble) return;
  server.trouble = trouble;
  $("trouble").hidden = !trouble;
  $("trouble-text").textContent = trouble ? TROUBLES[trouble] + detail : "";
  $("key-form").hidden = trouble !== "key";
  $("retry").hidden = trouble === "key";
}

$("retry").onclick = () => (slowCalls.size ? slowCalls.forEach((each) => each.abort()) : connect());

$("key-form").onsubmit = async (event) => {
  event.preventDefault();
  sessionStorage.setItem("key", (key = $("key").value.trim()));
  $("key").value = "";
  await connect();
  if (server.trouble === "key") $("trouble-text").textContent = "That is not the server's API key.";
};
