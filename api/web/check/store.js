// The checkpoints and keys that this browser keeps, each on the `shelf` of the campaign that it is kept for.
// A checkpoint is stored under its whole text, so a different one can only ever be added beside it.

import { noteOf } from "./notes.js";

const STORES = ["checkpoints", "keys"];

/** Fires `change` when something was stored. */
export const storeEvents = new EventTarget();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Runs `work` with both stores in one transaction. Each has its own connection, as a phone may drop an idle one. */
async function transaction(mode, work) {
  const opening = indexedDB.open("cardledger.kept", 1);
  opening.onupgradeneeded = () => STORES.forEach((store) => opening.result.createObjectStore(store));
  const database = await resultOf(opening);
  const current = database.transaction(STORES, mode);
  database.close();
  const committed = new Promise((resolve, reject) => {
    current.oncomplete = resolve;
    current.onabort = () => reject(current.error);
  });
  const [result] = await Promise.all([work(...STORES.map((store) => current.objectStore(store))), committed]);
  if (mode === "readwrite") storeEvents.dispatchEvent(new Event("change"));
  return result;
}

// An array sorts after any string or number, so this spans every key that starts with the parts.
const startingWith = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);

const idOf = (shelf, checkpoint) => [shelf, checkpoint.campaign, checkpoint.size, noteOf(checkpoint)];

export const keep = (shelf, { checkpoints = [], keys = [] }) =>
  transaction("readwrite", (checkpointStore, keyStore) => {
    for (const key of keys) keyStore.put(key, [shelf, key.campaign, key.key]);
    for (const checkpoint of checkpoints) {
      const id = idOf(shelf, checkpoint);
      checkpointStore.get(id).onsuccess = ({ target: { result: held } }) => {
        // The very same checkpoint may have been kept earlier on another device.
        if (!held || checkpoint.time < held.time) checkpointStore.put({ ...checkpoint, shelf }, id);
      };
    }
  });

export const keptFor = (shelf) =>
  transaction("readonly", async (...stores) => {
    const [checkpoints, keys] = await Promise.all(stores.map((store) => resultOf(store.getAll(startingWith(shelf)))));
    return { checkpoints, keys };
  });

export const hasKeyOf = (campaign) => transaction("readonly", async (_, keys) => (await resultOf(keys.count(startingWith(campaign, campaign)))) > 0);

export const keptElsewhere = (shelf) =>
  transaction("readonly", async (checkpoints) => (await resultOf(checkpoints.getAll())).filter((checkpoint) => checkpoint.shelf !== shelf));

// Only the player's own tap leads to these two.

export const setAside = (checkpoints) => transaction("readwrite", (store) => checkpoints.forEach((one) => store.delete(idOf(one.shelf, one))));

export const replaceKey = (campaign, key) =>
  transaction("readwrite", (_, store) => {
    store.delete(startingWith(campaign, campaign));
    store.put({ campaign, key }, [campaign, campaign, key]);
  });
