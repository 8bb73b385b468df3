// Usage: node worker.mjs node|chromium WORK [ARGUMENT]...
// Runs ../WORK.mjs in Node or in a page, and talks to the driver as driver/sides.py describes.
import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';

import { openSession } from './session.mjs';

async function open(host, work, args) {
  if (host === 'chromium') return (await import('./chromium.mjs')).openPageSession(work, args);
  const read = async (path) => new Uint8Array(await readFile(path)).buffer;
  return { reply: await openSession(work, args, read), close() {} };
}

const [host, work, ...args] = process.argv.slice(2);
const session = await open(host, work, args);
try {
  for await (const request of createInterface({ input: process.stdin })) {
    process.stdout.write(await session.reply(request));
  }
} finally {
  await session.close();
}
