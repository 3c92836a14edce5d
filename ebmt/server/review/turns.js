// Requests, and the queue in which every key and click waits its turn, so that none is lost.
const turns = [];

async function ask(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(`${location.origin}/review/${path}`, body && posted).catch(() => {
    throw new Error("The server does not answer. Start it, and try again.");
  });
  const value = await reply.json();
  if (!reply.ok) throw new Error(value.error);
  return value;
}

/** Post a change. `describe(reply)` says what came of it. */
async function save(path, body, describe) {
  say("Saving…");
  const reply = await ask(path, body).catch((error) => {
    throw new Error(`Not saved. ${error.message}`);
  });
  $("error").hidden = true;
  say(`Saved. ${describe(reply)}`);
  return reply;
}

function say(text) {
  $("status").textContent = text;
}

/** It stays in view until it is dismissed, or a later change is saved. */
function report(text) {
  say("");
  $("error").hidden = false;
  $("error-text").textContent = text;
}

/** Each action sees the result of the one before. A failure stops those behind it, which relied on it. */
async function inTurn(action) {
  if (turns.push(action) > 1) return;
  try {
    for (; turns.length; turns.shift()) {
      await turns[0]();
      if (turns.length === 1) await loadWanted();
    }
  } catch (error) {
    const dropped = turns.splice(0).length - 1;
    report(error.message + (dropped > 0 ? ` Not done either: ${counted(dropped, "later step")}.` : ""));
  }
}

$("dismiss").onclick = () => ($("error").hidden = true);
addEventListener("unhandledrejection", (event) => report(event.reason.message));
addEventListener("beforeunload", (event) => $("status").textContent === "Saving…" && event.preventDefault());
