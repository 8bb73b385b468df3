// The gallery and the viewer, and what the renderer and the readers make of models in a browser.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import {
  DATA, ROOT, SCRATCH, WITH_DATA, assertAlike, decode, difference, frames, native, openPage, readOutput, screenshot, startProgram,
  takeOverTime, until,
} from './support.mjs';

const WIDE = { viewport: { width: 800, height: 400 } };
const KNOT = readFileSync(join(ROOT, 'web/assets/knot.json'), 'utf8');

const colorCount = ({ data }) => new Set(new Uint32Array(new Uint8Array(data).buffer)).size;
const textOf = (page, selector, pattern) => until(async () => pattern.test(await page.textContent(selector)));

const windowed = readdirSync(join(ROOT, 'examples'))
  .filter((name) => name.endsWith('.c'))
  .filter((name) => /trf_(app|window)_create/.test(readFileSync(join(ROOT, 'examples', name), 'latin1')))
  .map((name) => name.replace(/\.c$/, ''));

test('the gallery has the game first, and each example with its source', async (t) => {
  const page = await openPage(t, '/#model_window');
  await textOf(page, 'pre', /trf_app_show/);
  assert.equal(await page.textContent('pre'), readFileSync(join(ROOT, 'examples/model_window.c'), 'utf8'));
  const links = await page.locator('nav a').evaluateAll((all) => all.map((link) => link.hash.slice(1)));
  assert.deepEqual(links, ['game', 'viewer', ...windowed]);
  await page.getByRole('link', { name: 'game', exact: true }).click();
  await until(() => page.fetched.includes('/game/trefoil/main.wasm'));
});

for (const name of windowed) {
  test(`the example ${name} draws`, async (t) => {
    const page = await openPage(t, `/${name}/`);
    await page.locator('canvas').waitFor();
    await frames(page, 3);
    assert.equal(await page.locator('#trefoil').innerText(), '');
    assert.ok(colorCount(await screenshot(page)) > 20);
  });
}

async function openViewer(t, query = '') {
  const page = await openPage(t, `/viewer/${query}`, WIDE);
  await textOf(page, '#tree', /\S/);
  return page;
}

/** Drags files and folders of this machine onto the canvas. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 99, y: 99, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

function write(name, text) {
  const path = join(SCRATCH, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

test('the viewer lists a dropped model as text, plays its clip, and outlives a bad one', async (t) => {
  const markup = '<img src=x>';
  const page = await openViewer(t);
  await drop(page, write('knot.json', KNOT.replace('"type": "Group"', `"type": "Group", "name": "${markup}"`)));
  await textOf(page, '#tree', /^<img src=x> \(group\)\n. knot/);
  await page.keyboard.press('h');
  const moves = async () => {
    await frames(page, 3);
    const before = await screenshot(page);
    await frames(page, 10);
    return difference(before, await screenshot(page)) > 0.003;
  };
  await until(moves);
  await page.getByRole('button', { name: 'Pause' }).click();
  await until(async () => !(await moves()));

  await drop(page, write('notes.txt', 'Dear reader'), write(`${markup}.gltf`, '{"asset":'));
  await textOf(page, '#problems', /^dropped\/<img src=x>\.gltf: /);
  assert.match(await page.textContent('#tree'), /knot/);
  assert.equal(await page.locator('img').count(), 0);
});

test('the viewer takes a folder, and fetches only the decoder that it needs', WITH_DATA, async (t) => {
  const page = await openViewer(t);
  const decoders = () => page.fetched.filter((path) => path.includes('decoders/'));
  assert.deepEqual(decoders(), []);
  await drop(page, join(DATA, 'khronos/Duck-Draco'));
  await until(async () => (await page.title()) === 'Duck.gltf');
  assert.equal(await page.textContent('#problems'), '');
  assert.ok(decoders().length && decoders().every((path) => path.includes('draco')));
});

test('the viewer opens a URL, with the files that it refers to', WITH_DATA, async (t) => {
  const page = await openViewer(t, '?model=/data/khronos/CesiumMan-Draco/CesiumMan.gltf');
  await textOf(page, '#tree', /Cesium_Man/);
  assert.equal(await page.textContent('#problems'), '');
});

test('the viewer says that a URL is missing', async (t) => {
  await textOf(await openViewer(t, '?model=absent.glb'), '#problems', /absent\.glb: .*404/);
});

test('a damaged Draco mesh is an error', WITH_DATA, async (t) => {
  const prepare = (fresh) =>
    fresh.route('**/Box.bin', async (route) => route.fulfill({ body: (await (await route.fetch()).body()).fill(200, 12) }));
  const page = await openPage(t, '/viewer/?model=/data/khronos/Box-Draco/Box.gltf', { ...WIDE, prepare });
  await textOf(page, '#problems', /Box\.gltf: .*draco/i);
});

/** The viewer's screenshot of its first frame. */
async function viewStill(t, files, ...args) {
  const prepare = (fresh) => fresh.addInitScript(takeOverTime);
  const page = await startProgram(t, 'viewer', { args: ['view', ...args], files, prepare });
  await page.keyboard.press('p');
  await page.evaluate(() => window.step(0));
  assert.deepEqual(page.lines.filter((line) => line.startsWith('trefoil:')), []);
  return decode(await readOutput(page, 'trefoil-1.png'));
}

for (const [model, ...options] of [
  ['khronos/DamagedHelmet.glb'], // JPEG
  ['khronos/AlphaBlendModeTest.glb'],
  ['khronos/TransmissionTest.glb'],
  ['khronos/MorphStressTest.glb', '--clip=0', '--time=1'],
  ['khronos/MeshPrimitiveModes/MeshPrimitiveModes.gltf'],
  ['khronos/CesiumMan-Draco/CesiumMan.gltf', '--clip=0', '--time=0.5'],
  ['khronos/extra/BoxTextured-meshopt.glb'],
  ['khronos/extra/BoxTextured-WebP/box-textured-separate.gltf'],
]) {
  test(`${model} looks as it does natively`, WITH_DATA, async (t) => {
    const beside = readdirSync(join(DATA, dirname(model))).map((name) => join(dirname(model), name));
    const files = Object.fromEntries((model.endsWith('.glb') ? [model] : beside).map((path) => [path, `/data/${path}`]));
    const picture = await viewStill(t, files, model, ...options);
    native('render', join(DATA, model), '--size=480x320', '--background=#2b2f36', '-o', 'model.png', ...options);
    assertAlike(t, picture, decode(readFileSync(join(SCRATCH, 'model.png'))), 0.005);
  });
}

test('a line of 5 pixels is that thick', async (t) => {
  const position = { itemSize: 3, type: 'Float32Array', array: [-50, 0, 0, 50, 0, 0] };
  const line = { type: 'Line', geometry: 'g', material: 'm' };
  const camera = { type: 'PerspectiveCamera', matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 150, 1] };
  write('line.json', JSON.stringify({
    metadata: { version: 4.6, type: 'Object' },
    geometries: [{ uuid: 'g', type: 'BufferGeometry', data: { attributes: { position } } }],
    materials: [{ uuid: 'm', type: 'LineBasicMaterial', linewidth: 5 }],
    object: { type: 'Scene', background: 0, children: [line, camera] },
  }));
  const { data, width, height } = await viewStill(t, { line: '/scratch/line.json' }, 'line');
  const column = Array.from({ length: height }, (_, y) => data[4 * (y * width + width / 2)] / 255);
  assert.ok(Math.abs(column.reduce((sum, share) => sum + share) - 5) < 0.05);
});
