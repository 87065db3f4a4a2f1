// Sample files that are too large for an editor. They stay UTF-8 bytes, and outlive a reload in IndexedDB.

export interface FileHandle {
  id: string;
  name: string;
  size: number;
}

const cache = new Map<string, Uint8Array>();

/** The files that this tab took in and IndexedDB does not hold, so that the cache has the only copy. */
const unsaved = new Set<string>();

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

/** A full disk is reported only when the transaction ends, after the request has succeeded. */
function committed({ transaction }: IDBRequest): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction?.addEventListener("complete", resolve);
    transaction?.addEventListener("abort", () => reject(transaction.error));
  });
}

let database: Promise<IDBDatabase> | undefined;

async function shelf(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("tableplay", 1);
    request.addEventListener("upgradeneeded", () => request.result.createObjectStore("files"));
    database = settled(request);
  }
  return (await database).transaction("files", mode).objectStore("files");
}

/** Keeps a file. `onUnsaved` is called if it will not outlive a reload. */
export function keepFile(name: string, bytes: Uint8Array, onUnsaved: () => void): FileHandle {
  const id = newId();
  cache.set(id, bytes);
  unsaved.add(id);
  shelf("readwrite")
    .then((store) => committed(store.put(bytes, id)))
    .then(() => unsaved.delete(id), onUnsaved);
  return { id, name, size: bytes.length };
}

export async function readFile({ id }: FileHandle): Promise<Uint8Array | undefined> {
  if (!cache.has(id)) {
    const stored: unknown = await shelf("readonly")
      .then((store) => settled(store.get(id)))
      .catch(() => undefined);
    if (stored instanceof Uint8Array) cache.set(id, stored);
  }
  return cache.get(id);
}

/** Frees the memory of every file but the wanted ones. They can be read again. */
export function releaseFiles(wanted: string[]): void {
  for (const id of cache.keys()) if (!wanted.includes(id) && !unsaved.has(id)) cache.delete(id);
}

/** Deletes every file but the wanted ones. */
export async function sweepFiles(wanted: Set<string>): Promise<void> {
  const store = await shelf("readwrite");
  for (const id of await settled(store.getAllKeys())) if (!wanted.has(String(id)) && !cache.has(String(id))) store.delete(id);
}
