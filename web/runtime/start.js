// Fetches a site's program and its assets, and runs it.
import { find } from './dom.js';
import { Progress, fetchBytes, urlOfPath } from './fetch.js';
import { describe } from './module.js';
import { Program } from './program.js';
import { Stage } from './stage.js';

/** This file is in the site's trefoil/. */
const SITE = new URL('..', import.meta.url);

/**
 * @typedef {object} Options
 * @property {HTMLElement} [stage] What the window fills; the element with the id "trefoil".
 * @property {string[]} [args] In place of the site's own.
 * @property {Record<string, URL>} [files] More to fetch first, by the paths that they get.
 * @property {(line: string) => void} [onOutput] For standard output; the console.
 * @property {(line: string) => void} [onError] Likewise for standard error.
 */

/**
 * @param {Stage} stage
 * @param {Record<string, URL>} files
 */
async function fetchSite(stage, files) {
  const life = new AbortController();
  const progress = new Progress((fraction) => life.signal.aborted || stage.showProgress(fraction));
  const get = (/** @type {string} */ path, url = urlOfPath(path, SITE)) =>
    fetchBytes(url, { progress, signal: life.signal }).catch((error) => {
      throw new Error(`${path} cannot be loaded: ${describe(error)}`);
    });
  try {
    /** @type {{arguments: string[], assets: string[]}} */
    const site = JSON.parse(new TextDecoder().decode(await get('trefoil/site.json')));
    const wanted = [...site.assets.map((path) => /** @type {const} */ ([path])), ...Object.entries(files)];
    const [glue, wasmBinary, assets] = await Promise.all([
      import(new URL('main.js', import.meta.url).href),
      get('trefoil/main.wasm'),
      Promise.all(wanted.map(async ([path, url]) => ({ path, bytes: await get(path, url) }))),
    ]);
    return { createModule: glue.default, wasmBinary, assets, args: site.arguments };
  } finally {
    life.abort();
  }
}

/**
 * @param {Stage} stage
 * @param {Options} options
 */
async function load(stage, { args, files = {}, onOutput = console.log, onError = console.warn }) {
  const site = await fetchSite(stage, files);
  /** @type {Program | undefined} */
  let program = undefined;
  /** @param {'out' | 'err'} stream */
  const printer = (stream) => (/** @type {string} */ line) => {
    program?.keepLine(stream, line);
    (stream === 'out' ? onOutput : onError)(line);
  };
  const module = await site.createModule({
    wasmBinary: site.wasmBinary,
    print: printer('out'),
    printErr: printer('err'),
    onExit: (/** @type {number} */ status) => program?.exit(status),
  });
  const ready = (module.page = program = new Program(module, stage, SITE));
  await Promise.all(site.assets.map(({ path, bytes }) => ready.addFile(path, bytes)));
  return { program: ready, args: args ?? site.args };
}

/**
 * Resolves once main() has returned or entered its frame loop. A failure is shown on the stage, and
 * resolves to nothing.
 * @param {Options} [options]
 */
export async function start(options = {}) {
  const stage = new Stage(options.stage ?? find('trefoil'));
  const loaded = await load(stage, options).catch((error) => stage.fail(describe(error)));
  if (!loaded) return undefined;
  stage.clear();
  try {
    loaded.program.module.callMain([...loaded.args]);
    return loaded.program;
  } catch (error) {
    stage.crash(error);
    return undefined;
  }
}
