// Runs a work in a page of headless Chromium, whose WebGL goes through ANGLE to the system's Mesa.
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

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

// Every request is answered from disk, so nothing listens here. Being local makes the page a secure
// context, and with these headers its clock is fine-grained.
const ORIGIN = 'http://localhost';
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const IMPORTS = {
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

function serve(route) {
  const { pathname, searchParams } = new URL(route.request().url());
  if (pathname === '/') return route.fulfill({ contentType: 'text/html', headers: ISOLATED, body: PAGE });
  if (pathname === '/input') return route.fulfill({ path: searchParams.get('path') });
  const path = fileURLToPath(new URL(`..${pathname}`, import.meta.url));
  return route.fulfill({ contentType: 'text/javascript', path });
}

/** Runs in the page. */
async function prepare({ work, args }) {
  const read = async (path) => (await fetch(`/input?${new URLSearchParams({ path })}`)).arrayBuffer();
  return (await import('/support/session.mjs')).openSession(work, args, read);
}

export async function openPageSession(work, args) {
  const browser = await chromium.launch({
    executablePath: '/usr/bin/chromium',
    args: FLAGS,
    env: { ...process.env, EGL_PLATFORM: 'surfaceless' },
  });
  const page = await browser.newPage();
  await page.route(`${ORIGIN}/**`, serve);
  await page.goto(ORIGIN);
  const replier = await page.evaluateHandle(prepare, { work, args });
  return {
    reply: (request) => replier.evaluate((reply, text) => reply(text), request),
    close: () => browser.close(),
  };
}
