// The game in a page, against the native command.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import {
  DATA, ROOT, SCRATCH, SITE, WITH_DATA, assertAlike, decode, difference, native, readOutput, screenshot, startProgram, takeOverTime,
  until,
} from './support.mjs';

const FRAME_SECONDS = 0.125;
const [LEVEL, ROBOT] = ['levels/fps-map.glb', 'three/RobotExpressive.glb'];
const DATA_FILES = { level: `/data/${LEVEL}`, robot: `/data/${ROBOT}` };

/** Plays with real keys, and keeps the same play as a replay for the native command. */
class Match {
  #rows = ['dt,forward,right,jump,yaw'];
  #shots = 0;

  static async open(t, site, options) {
    const page = await startProgram(t, site, { ...options, prepare: (fresh) => fresh.addInitScript(takeOverTime) });
    const match = Object.assign(new Match(), { page });
    await match.#step(0, []);
    return match;
  }

  async hold(keys, frames) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (let i = 0; i < frames; i++) await this.#step(FRAME_SECONDS, keys);
    for (const key of keys) await this.page.keyboard.up(key);
    await this.#step(0, []); // After a second of slow frames, the game would draw less finely.
  }

  async picture() {
    await this.hold(['p'], 1);
    return decode(await readOutput(this.page, `trefoil-${++this.#shots}.png`));
  }

  nativePicture(...args) {
    writeFileSync(join(SCRATCH, 'keys.csv'), this.#rows.join('\n'));
    native('walk', ...args, '--replay=keys.csv', '--size=480x320', '-o', 'walk.png');
    return decode(readFileSync(join(SCRATCH, 'walk.png')));
  }

  async #step(seconds, keys) {
    const held = (key) => Number(keys.includes(key));
    this.#rows.push([seconds, held('w'), held('d'), held('Space'), 0].join());
    await this.page.evaluate((dt) => window.step(dt), seconds);
  }
}

async function walkAndCompare(t, match, ...args) {
  await match.hold([], 6);
  const before = await match.picture();
  await match.hold(['w'], 5);
  await match.hold(['d'], 2);
  await match.hold(['Space'], 1);
  const after = await match.picture();
  assert.ok(difference(before, after) > 0.15);
  assertAlike(t, after, match.nativePicture(...args), 0.01);
}

test('keys walk the demo to the same picture as natively', async (t) => {
  await walkAndCompare(t, await Match.open(t, 'game'));
});

test('keys walk the robot through a real level to the same picture', WITH_DATA, async (t) => {
  const match = await Match.open(t, 'viewer', { args: ['walk', 'level', '--character=robot'], files: DATA_FILES });
  await walkAndCompare(t, match, join(DATA, LEVEL), '--character', join(DATA, ROBOT));
});

test('the game goes on after its context is lost and restored', async (t) => {
  const match = await Match.open(t, 'game');
  const { page } = match;
  await match.hold(['h', 'w'], 6);
  const loser = await page.evaluateHandle(() => window.program.module.ctx.getExtension('WEBGL_lose_context'));
  for (let round = 0; round < 2; round++) {
    await loser.evaluate((extension) => extension.loseContext());
    await until(async () => /graphics device was reset/.test(await page.textContent('#trefoil')));
    await page.evaluate(() => window.step(0));
    await loser.evaluate((extension) => extension.restoreContext());
    await until(async () => (await page.textContent('#trefoil')) === '');
    await match.hold(['w'], 2);
    assertAlike(t, await screenshot(page), match.nativePicture(), 0.01);
  }
});

async function compareTraces(t, files, args, nativeArgs) {
  const tour = join(ROOT, 'cli/demo/tour.csv');
  const page = await startProgram(t, 'viewer', {
    prepare: (fresh) => fresh.route('**/tour.csv', (route) => route.fulfill({ path: tour })),
    files: { ...files, 'tour.csv': 'tour.csv' },
    args: ['walk', ...args, '--replay=tour.csv', '--trace=trace.csv'],
  });
  native('walk', ...nativeArgs, '--replay', tour, '--trace=trace.csv');
  const expected = readFileSync(join(SCRATCH, 'trace.csv'), 'utf8');
  assert.match(expected, /,run\n/);
  assert.equal(String(await readOutput(page, 'trace.csv')), expected);
}

test('a replay of the demo gives the native trace, to the last digit', (t) => compareTraces(t, {}, [], []));

test('so does one in a real level', WITH_DATA, (t) => compareTraces(t, DATA_FILES, ['level'], [join(DATA, LEVEL)]));

test('the game is under 350 KB gzipped, and fetches no decoder', async (t) => {
  const { page } = await Match.open(t, 'game');
  const code = page.fetched.filter((path) => /\.(js|wasm)$/.test(path));
  assert.ok(code.includes('/game/trefoil/main.wasm') && !code.some((path) => path.includes('decoders/')));
  const size = code.reduce((total, path) => total + gzipSync(readFileSync(join(SITE, path))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 350_000);
});
