// What a user drops on a page.

/** @typedef {{path: string, file: Blob}} DroppedFile */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<DroppedFile[]>}
 */
async function readEntry(entry) {
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(readEntry))).flat());
  }
}

/**
 * The files of a drop, those in its folders too. Call it before the event's handler returns.
 * @param {DataTransfer} transfer
 */
export async function readDrop(transfer) {
  const lists = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? readEntry(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(lists)).flat();
}
