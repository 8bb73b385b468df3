// Chromium, a server on 127.0.0.1 that sends no special header, and the native command to compare with.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join, normalize } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = join(ROOT, 'build/web/site');
export const DATA = join(process.env.TREFOIL_SHARED ?? join(ROOT, '../shared'), 'data');
export const SCRATCH = mkdtempSync(join(tmpdir(), 'trefoil-web-'));

/** Options for a test that needs the shared models. */
export const WITH_DATA = { skip: !existsSync(DATA) && `there is no ${DATA}` };

const PATIENCE_MS = 180_000;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
// The last is the site of project/, which tools/web.sh builds.
const MOUNTS = { data: DATA, scratch: SCRATCH, project: process.env.TREFOIL_PROJECT_SITE };

// WebGL on the system's Mesa, which the native command draws with too.
const FLAGS = [
  '--use-gl=angle',
  '--use-angle=gl-egl',
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

const server = createServer((request, response) => {
  const path = normalize(decodeURIComponent(request.url.split('?')[0])).replace(/\/$/, '/index.html');
  const [, first, ...rest] = path.split('/');
  const file = Object.hasOwn(MOUNTS, first) ? join(MOUNTS[first], ...rest) : join(SITE, path);
  if (path.endsWith('/blank.html')) {
    response.setHeader('Content-Type', 'text/html');
    response.end(readFileSync(new URL('blank.html', import.meta.url)));
  } else if (statSync(file, { throwIfNoEntry: false })?.isFile()) {
    response.setHeader('Content-Type', TYPES[extname(file)] ?? 'application/octet-stream');
    response.end(readFileSync(file));
  } else {
    response.writeHead(404).end();
  }
});

let browser;

before(async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const env = { ...process.env, EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' };
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: FLAGS, env, timeout: PATIENCE_MS });
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(SCRATCH, { recursive: true });
});

/**
 * A page for the length of a test, which fails at an uncaught error or a complaint of WebGL's.
 * `page.lines` is its console, and `page.fetched` the paths that it has asked for.
 */
export async function openPage(test, path, { prepare, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 480, height: 320 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  Object.assign(page, { lines: [], fetched: [] });
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => page.lines.push(message.text()));
  page.on('request', (request) => page.fetched.push(new URL(request.url()).pathname));
  test.after(async () => {
    await page.close();
    assert.deepEqual([...faults, ...page.lines.filter((line) => /INVALID_|GL_ERROR/.test(line))], []);
  });
  await prepare?.(page);
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
  return page;
}

/** Starts a site's program in a bare page, as `window.program`. `files` maps paths to URLs. */
export async function startProgram(test, site, { args, files = {}, ...options } = {}) {
  const page = await openPage(test, `/${site}/blank.html`, options);
  await page.evaluate(
    async ({ args, files }) => {
      const { start } = await import('./trefoil/start.js');
      const urls = Object.entries(files).map(([path, url]) => [path, new URL(url, location.href)]);
      window.program = await start({ args, files: Object.fromEntries(urls) });
    },
    { args, files },
  );
  return page;
}

/** A file that the program has written. */
export async function readOutput(page, path) {
  const base64 = await page.evaluate((name) => window.program.module.FS.readFile(name).toBase64(), path);
  return Buffer.from(base64, 'base64');
}

export function native(...args) {
  const env = { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1' };
  return execFileSync(join(ROOT, 'build/release/trefoil'), args, { cwd: SCRATCH, env, encoding: 'utf8' });
}

/** Polls until `probe` gives something true, and gives that. */
export async function until(probe) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const outcome = await probe();
    if (outcome) return outcome;
  }
  assert.fail(`waited in vain for ${probe}`);
}

/** Lets the program draw some more frames. */
export function frames(page, count = 2) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

export const decode = (bytes) => PNG.sync.read(bytes);
export const screenshot = async (page) => decode(await page.screenshot());

/** The share of pixels in which some channel differs by more than `levels`. */
export function difference(a, b, levels = 8) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2, 3].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > levels);
  }
  return count / (a.width * a.height);
}

/** On failure both pictures are left in build/web, named after the test. */
export function assertAlike(test, actual, expected, share) {
  const found = difference(actual, expected);
  if (found < share) return;
  const stem = join(ROOT, 'build/web', test.name.replace(/\W+/g, '-'));
  writeFileSync(`${stem}-web.png`, PNG.sync.write(actual));
  writeFileSync(`${stem}-native.png`, PNG.sync.write(expected));
  assert.fail(`${found} of the pixels differ: see ${stem}-*.png`);
}

/** For addInitScript(), in a page whose time then passes only by `step()`. */
export function takeOverTime() {
  let now = 0;
  const waiting = [];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.step = (seconds) => {
    now += 1000 * seconds;
    waiting.splice(0).forEach((callback) => callback(now));
  };
}
