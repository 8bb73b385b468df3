// The window layer and loading, seen from inside the program of project/, built outside the checkout.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { decode, frames, openPage, screenshot, startProgram, until } from './support.mjs';

const [KEY_A, KEY_W, ESCAPE, LEFT, RIGHT, SOUTH] = [4, 26, 41, 256, 258, 288];
const [RED, BLUE] = ['255,0,0', '0,0,255'];

const hear = (page, line) => until(() => page.lines.includes(line));
const count = (page, line) => page.lines.filter((said) => said === line).length;

/** The numbers of all the lines that start with a word. */
const numbers = (page, word) =>
  page.lines.filter((line) => line.startsWith(`${word} `)).map((line) => line.split(' ').slice(1).map(Number));

const sum = (page, word) => numbers(page, word).reduce(([x, y], [right, down]) => [x + right, y + down], [0, 0]);

async function middleColor(page) {
  const { data, width, height } = await screenshot(page);
  const at = 4 * ((height / 2) * width + width / 2);
  return [...data.subarray(at, at + 3)].join();
}

const shows = (page, color) => until(async () => (await middleColor(page)) === color);

async function openProbe(t, options) {
  const page = await openPage(t, '/project/', options);
  await until(() => numbers(page, 'size').length);
  return page;
}

/** Events come in order, so all that came before a key has been printed once that has. */
async function catchUp(page) {
  const before = count(page, 'up 66');
  await page.keyboard.press('F9');
  await until(() => count(page, 'up 66') > before);
}

async function forgetAll(page) {
  await catchUp(page);
  page.lines.length = 0;
}

test('a project becomes a site with its assets and arguments', async (t) => {
  const page = await openProbe(t);
  assert.equal(page.lines[0], 'a "word" \\ <b>');
  await shows(page, RED);
  assert.deepEqual(page.fetched.filter((path) => /later|decoders\//.test(path)), []);
});

test('the canvas follows the page, with every pixel of a dense screen', async (t) => {
  const page = await openProbe(t, { deviceScaleFactor: 2 });
  await hear(page, 'size 960.00 640.00');
  await page.setViewportSize({ width: 300, height: 200 });
  await hear(page, 'size 600.00 400.00');
  await page.mouse.click(20, 30);
  await hear(page, 'click 40.00 60.00');
  await shows(page, RED);
});

test('every key has the number that the header gives it', async (t) => {
  const page = await openProbe(t);
  const header = readFileSync(new URL('../../include/trefoil/window/button.h', import.meta.url), 'utf8');
  const capitalise = (word) => word[0] + word.slice(1).toLowerCase();
  const codeOf = (name) =>
    name
      .replace(/^([A-Z])$/, 'KEY_$1')
      .replace(/^(\d)$/, 'DIGIT_$1')
      .replace(/^(LEFT|RIGHT|UP|DOWN)$/, 'ARROW_$1')
      .replace(/^(LEFT|RIGHT)_(.*)/, '$2_$1')
      .replace(/^ISO/, 'INTL')
      .replace(/^MENU/, 'CONTEXT_MENU')
      .split('_').map(capitalise).join('');
  const keys = [...header.matchAll(/TRF_KEY_(\w+) = (\d+)/g)].filter(([, name]) => !/^[EKLMPQ]$/.test(name));
  assert.ok(keys.length > 95);
  for (const [, name, number] of keys) {
    page.lines.length = 0;
    await page.dispatchEvent('canvas', 'keydown', { code: codeOf(name), key: 'z' });
    assert.deepEqual(await until(() => numbers(page, 'down')[0]), [Number(number)], name);
  }
});

test('auto-repeat is one press, and losing the focus lets go', async (t) => {
  const page = await openProbe(t);
  for (const key of ['w', 'w', 'a']) {
    await page.keyboard.down(key);
    await catchUp(page);
  }
  assert.deepEqual([count(page, `down ${KEY_W}`), count(page, `up ${KEY_W}`)], [1, 0]);
  await page.locator('canvas').blur();
  await hear(page, `up ${KEY_W}`);
  await hear(page, `up ${KEY_A}`);
});

test('the mouse drags with two buttons, and scrolls', async (t) => {
  const page = await openProbe(t);
  await page.mouse.move(100, 100);
  await forgetAll(page);
  await page.mouse.down();
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(130, 80);
  await page.mouse.up();
  await page.mouse.wheel(0, -200);
  await hear(page, 'wheel 0.00 2.00');
  assert.deepEqual(sum(page, 'motion'), [30, -20]);
  assert.deepEqual([`down ${RIGHT}`, `up ${LEFT}`, `up ${RIGHT}`].map((line) => count(page, line)), [1, 1, 0]);
  assert.deepEqual(numbers(page, 'click'), []);
});

/** Headless Chromium does not keep a page waiting after Escape, so this does it in its place. */
function refuseOnRequest() {
  const request = Element.prototype.requestPointerLock;
  Element.prototype.requestPointerLock = function (options) {
    if (!window.refusing) return request.call(this, options);
    document.dispatchEvent(new Event('pointerlockerror'));
    return Promise.reject(new DOMException('The user has exited the lock', 'SecurityError'));
  };
}

test('a refused pointer lock is a state, and a later click locks', async (t) => {
  const page = await openProbe(t, { prepare: (fresh) => fresh.addInitScript(refuseOnRequest) });
  await page.keyboard.press('m');
  await page.mouse.click(100, 100);
  await hear(page, 'capture 1');
  await page.keyboard.down('w');
  await page.keyboard.press('Escape');
  await hear(page, 'capture 0');
  await until(() => page.evaluate(() => (window.refusing = !document.pointerLockElement)));
  await page.mouse.click(100, 100);
  await hear(page, 'capture 2');
  await page.keyboard.up('w');
  await hear(page, `up ${KEY_W}`);
  assert.equal(count(page, `down ${ESCAPE}`), 0);

  await page.evaluate(() => (window.refusing = false));
  await forgetAll(page);
  await page.mouse.click(100, 100);
  await hear(page, 'capture 1');
  await page.dispatchEvent('canvas', 'pointermove', { pointerType: 'mouse', movementX: 900, movementY: -3 });
  await catchUp(page);
  assert.deepEqual(sum(page, 'motion'), [900, -3]);
});

async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, ...places) => {
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await session.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    await frames(page);
  };
}

test('a pinch is the wheel, and no click', async (t) => {
  const page = await openProbe(t, { hasTouch: true });
  const touch = await touchScreen(page);
  await touch('Start', [200, 100], [300, 100]);
  await touch('Move', [150, 100], [350, 100]);
  await touch('End');
  await catchUp(page);
  // Twice the span is half the distance, and a notch leaves 95% of that.
  assert.ok(Math.abs(0.95 ** sum(page, 'wheel')[1] - 0.5) < 0.005);
  assert.deepEqual(numbers(page, 'click'), []);
});

test('a finger that captures gets a stick and a button', async (t) => {
  const page = await openProbe(t, { hasTouch: true });
  const touch = await touchScreen(page);
  const middle = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await page.keyboard.press('m');
  await page.touchscreen.tap(240, 100);
  await hear(page, 'capture 1');
  const [x, y] = await middle('.trefoil-stick');
  await touch('Start', [x, y]);
  await touch('Move', [x, y - 150]);
  await hear(page, 'stick 0.00 1.00');
  await touch('Start', [x, y - 150], await middle('.trefoil-button'));
  await hear(page, `down ${SOUTH}`);
  await touch('End');
  await hear(page, 'stick 0.00 0.00');
  await page.locator('.trefoil-close').tap();
  await hear(page, 'capture 0');
});

test('a gamepad is read, and lets go when it is pulled out', async (t) => {
  const page = await openProbe(t);
  await page.evaluate(() => {
    const pad = { mapping: 'standard', axes: [-1, 0, 0, 0], buttons: [{ pressed: true, value: 1 }] };
    navigator.getGamepads = () => [null, pad];
  });
  await hear(page, `down ${SOUTH}`);
  await hear(page, 'stick -1.00 0.00');
  await page.evaluate(() => void (navigator.getGamepads = () => []));
  await hear(page, `up ${SOUTH}`);
});

test('a job downloads a model and its materials while frames go on', async (t) => {
  const page = await openProbe(t);
  await page.route('**/blue.mtl', async (route) => {
    await frames(page, 3);
    await route.continue();
  });
  await page.keyboard.press('l');
  await hear(page, 'job 0 ');
  const fractions = numbers(page, 'fraction').flat();
  assert.ok(fractions.length > 2 && fractions.at(-2) < 1 && fractions.at(-1) === 1);
  assert.deepEqual(fractions, fractions.toSorted());
  await shows(page, BLUE);
});

test('a job that fails, or is not waited for, says why', async (t) => {
  const page = await openProbe(t);
  await page.route('**/later/*', (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.keyboard.press('l');
  await hear(page, 'job 4 later/blue 100%.obj: the server answers HTTP 404');
  await page.route('**/later/*', () => {});
  await page.keyboard.press('l');
  await catchUp(page);
  await page.keyboard.press('k');
  await until(() => page.lines.some((line) => /^job 9 .*cannot wait/.test(line)));
  await shows(page, RED);
});

test('a font is read', async (t) => {
  const font = readFileSync('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf');
  const page = await startProgram(t, 'project', {
    prepare: (fresh) => fresh.route('**/font', (route) => route.fulfill({ body: font })),
    files: { 'a.ttf': 'font' },
    args: ['models/red #1.obj', '', 'a.ttf'],
  });
  await hear(page, 'width 385'); // DejaVu's H advances 1540 of 2048.
});

test('a picture that is drawn without the window is offered as a download', async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press('p');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download red.png').click()]);
  const { data, width, height } = decode(readFileSync(await download.path()));
  const middle = 4 * ((height / 2) * width + width / 2);
  assert.deepEqual([width, data[3], ...data.subarray(middle, middle + 4)], [1024, 0, 255, 0, 0, 255]);
  await page.setViewportSize({ width: 300, height: 200 });
  await hear(page, 'size 300.00 200.00');
  await shows(page, RED);
});

const alertOf = (page) => page.getByRole('alert').textContent();

test('a failed frame is told on the page, as text', async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press('e');
  assert.match(await alertOf(page), /^<i>absent<\/i>\.glb: .*no such file/i);
});

test('closing the window ends the program', async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press('q');
  assert.match(await page.getByRole('status').textContent(), /has ended/);
});

for (const [fault, reply, words] of [
  ['missing', { status: 404 }, /^models\/red #1\.obj cannot be loaded: .*404/],
  ['broken', { body: '<!doctype html><p>Sign in' }, /^models\/red #1\.obj: .*HTML page/],
]) {
  test(`a ${fault} asset is told on the page`, async (t) => {
    const prepare = (fresh) => fresh.route('**/*.obj', (route) => route.fulfill(reply));
    assert.match(await alertOf(await openPage(t, '/project/', { prepare })), words);
  });
}

test('a browser without WebGL 2 is told so', async (t) => {
  const prepare = (fresh) => fresh.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await alertOf(await openPage(t, '/project/', { prepare })), /no WebGL 2/);
});
