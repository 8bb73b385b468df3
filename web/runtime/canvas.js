// The program's window: a canvas, its size, its keys and its frames.
import { element } from './dom.js';
import { Feed } from './feed.js';
import { KEYS } from './keys.js';
import { connectedPads, feedPads } from './pads.js';
import { Pointer } from './pointer.js';

/** The program sees these keys, but they go on doing what they do in a browser. */
const BROWSER_KEYS = ['F5', 'F12', 'Tab'];

export class Canvas {
  view = element('canvas', 'trefoil-canvas');
  feed;
  #module;
  #stage;
  #highDpi;
  #pointer;
  #life = new AbortController();
  #isLost = false;

  /**
   * @param {import('./module.js').Module} module
   * @param {import('./stage.js').Stage} stage
   * @param {{window: number, width: number, height: number, highDpi: boolean}} desc
   */
  constructor(module, stage, { window, width, height, highDpi }) {
    this.#module = module;
    this.#stage = stage;
    this.#highDpi = highDpi;
    this.feed = new Feed(module, window);
    this.view.id = 'trefoil-canvas';
    this.view.tabIndex = 0;
    if (width) Object.assign(this.view.style, { width: `${width}px`, height: `${height}px` });
    stage.view.prepend(this.view);
    this.#pointer = new Pointer(this.view, this.feed, this.#life.signal);
    this.#listen();
    this.#measure();
    this.view.focus({ preventScroll: true });
  }

  /** Ends the frames and the listening, and leaves the last picture. */
  stop() {
    this.#life.abort();
  }

  startFrames() {
    const frame = () => {
      if (this.#life.signal.aborted) return;
      if (!this.#isLost) this.drawFrame();
      requestAnimationFrame(frame); // Not after a crash.
    };
    requestAnimationFrame(frame);
  }

  /** @param {number} wanted */
  captureMouse(wanted) {
    this.#pointer.capture(Boolean(wanted));
  }

  /** @param {number} title */
  setTitle(title) {
    document.title = this.#module.UTF8ToString(title);
  }

  /**
   * A browser refuses unless the user has just pressed something, and nothing comes of that.
   * @param {number} wanted
   */
  setFullscreen(wanted) {
    const view = this.#stage.view;
    if (wanted) {
      view.requestFullscreen?.().catch(() => {});
    } else if (document.fullscreenElement === view) {
      document.exitFullscreen();
    }
  }

  drawFrame() {
    this.#measure();
    const screenPad = this.#pointer.screenPad;
    const pads = document.hasFocus() ? connectedPads() : [];
    feedPads(this.feed, screenPad ? [...pads, screenPad.read()] : pads);
    try {
      this.feed.send('frame');
    } catch (error) {
      this.#stage.crash(error);
      this.stop();
    }
  }

  #measure() {
    const ratio = this.#highDpi ? devicePixelRatio : 1;
    const box = this.view.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * ratio)));
    // Setting either clears the canvas, even to the size that it has.
    if (this.view.width !== width || this.view.height !== height) Object.assign(this.view, { width, height });
    this.feed.send('size', width, height, ratio);
  }

  #listen() {
    const { view, feed } = this;
    const options = { signal: this.#life.signal };
    view.addEventListener('focus', () => feed.send('focus', true), options);
    view.addEventListener('blur', () => feed.send('focus', false), options);
    view.addEventListener('keydown', (event) => this.#feedKey(event, true), options);
    view.addEventListener('keyup', (event) => this.#feedKey(event, false), options);
    view.addEventListener('webglcontextlost', (event) => this.#lose(event), options);
    view.addEventListener('webglcontextrestored', () => this.#restore(), options);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} down
   */
  #feedKey(event, down) {
    const key = KEYS.get(event.code);
    if (!key) return;
    if (!event.ctrlKey && !event.metaKey && !BROWSER_KEYS.includes(event.code)) event.preventDefault();
    if (!event.repeat) this.feed.send('button', key, down);
    // macOS tells of no key that came up while Command was held.
    if (!down && event.key === 'Meta') this.feed.send('release_all');
  }

  /** @param {Event} event */
  #lose(event) {
    event.preventDefault(); // Or it is never restored.
    this.#isLost = true;
    this.#stage.say('The graphics device was reset. Waiting for the browser to restore it…');
  }

  #restore() {
    this.#isLost = false;
    this.#stage.clear();
    this.feed.send('restored');
  }
}
