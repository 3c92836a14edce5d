// Jobs as the browser keeps them. Each row is a record of its own, so a key press writes little.

import { $ } from "./dom.js";

const STORES = ["jobs", "rows"];

const opening = indexedDB.open("ebmt");
opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
const database = await result(opening).catch(() => null);

const rowsOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

export const savedJobs = () => read("jobs");
export const savedJob = async (id) => (await read("jobs", id))[0];

/** Only those that have changed since the job was opened. */
export const savedRows = (id) => read("rows", rowsOf(id));

export const saveJob = (job) => write(({ jobs }) => jobs.put(job, job.id));
export const saveRows = (id, changed) =>
  write(({ rows }) => changed.forEach((row) => rows.put(row, [id, row.number])));

export const deleteJob = (id) =>
  write(({ jobs, rows }) => {
    jobs.delete(id);
    rows.delete(rowsOf(id));
  });

async function read(name, keys) {
  return database ? result(database.transaction(name).objectStore(name).getAll(keys)) : [];
}

/** It is sent off before this returns, so that a reload cannot overtake it. A failure is shown. */
function write(change) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORES, "readwrite");
    Object.assign(transaction, { oncomplete: resolve, onabort: reject });
    change(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
    transaction.commit();
  }).catch(() => ($("unsaved").hidden = false));
}

function result(request) {
  return new Promise((resolve, onerror) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror }),
  );
}
