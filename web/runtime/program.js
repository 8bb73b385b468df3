// A program in a page. Its C calls the methods here: see TRF_PAGE_FUNCTION.
import { Canvas } from './canvas.js';
import { Decoders } from './decoders.js';
import { Downloads } from './downloads.js';
import { readDrop } from './drops.js';
import { KEYS } from './keys.js';
import { describe, putFile } from './module.js';

const KEPT_LINES = 12;

export class Program {
  /** @type {Canvas | undefined} */
  canvas;
  /** @type {Promise<number>} The exit status. */
  ended;
  module;
  decoders;
  downloads;
  #stage;
  /** @type {{out: string[], err: string[]}} */
  #lastLines = { out: [], err: [] };
  #explanation = '';
  /** @type {string[]} */
  #dropped = [];
  /** @type {(status: number) => void} */
  #resolve = () => {};
  /** @type {WeakMap<WebGL2RenderingContext, {clipControlEXT(origin: number, depth: number): void}>} */
  #clipControls = new WeakMap();

  /**
   * @param {import('./module.js').Module} module
   * @param {import('./stage.js').Stage} stage
   * @param {URL} site
   */
  constructor(module, stage, site) {
    this.module = module;
    this.#stage = stage;
    this.decoders = new Decoders(module);
    this.downloads = new Downloads(module, this.decoders, site, (error) => this.#crash(error));
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    this.#offerWrittenFiles();
    stage.view.ondragover = (event) => event.preventDefault();
    stage.view.ondrop = (event) => {
      event.preventDefault();
      if (event.dataTransfer) this.drop(readDrop(event.dataTransfer));
    };
  }

  /**
   * Puts a file where the program can open it, once the decoders that it needs are here.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  async addFile(path, bytes) {
    await this.decoders.prepare(bytes);
    putFile(this.module, path, bytes);
  }

  /**
   * Drops files on the window. They are kept under dropped/ until the next are.
   * @param {import('./drops.js').DroppedFile[] | Promise<import('./drops.js').DroppedFile[]>} files
   */
  async drop(files) {
    try {
      const arrived = new Map();
      for (const { path, file } of await files) {
        arrived.set(`dropped/${path}`, new Uint8Array(await file.arrayBuffer()));
      }
      await Promise.all([...arrived.values()].map((bytes) => this.decoders.prepare(bytes)));
      // From here on nothing waits, so two drops cannot mix.
      this.#dropped.forEach((path) => this.module.FS.unlink(path));
      this.#dropped = [];
      for (const [path, bytes] of arrived) {
        putFile(this.module, path, bytes);
        this.#dropped.push(path);
        this.canvas?.feed.drop(path);
      }
    } catch (error) {
      this.#stage.warn(`What was dropped cannot be read: ${describe(error)}`);
    }
    this.canvas?.view.focus();
  }

  /**
   * Drops a URL on the window, which a trf_load_job takes as it does a path.
   * @param {URL} url
   */
  dropLink(url) {
    this.canvas?.feed.drop(url.href);
  }

  /**
   * Presses a key and lets it go.
   * @param {string} code As in a KeyboardEvent.
   */
  tap(code) {
    for (const down of [true, false]) this.canvas?.feed.send('button', KEYS.get(code) ?? 0, down);
  }

  /**
   * @param {'out' | 'err'} stream
   * @param {string} line
   */
  keepLine(stream, line) {
    this.#lastLines[stream] = [...this.#lastLines[stream].slice(1 - KEPT_LINES), line];
  }

  /** @param {number} status */
  exit(status) {
    this.canvas?.stop();
    const { out, err } = this.#lastLines;
    if (status === 0) {
      this.#stage.showEnd(this.canvas ? '' : out.join('\n'));
    } else {
      this.#stage.fail(err.join('\n') || this.#explanation || `The program has failed with status ${status}.`);
    }
    this.#resolve(status);
  }

  /** @param {unknown} error */
  #crash(error) {
    this.canvas?.stop();
    this.#stage.crash(error);
  }

  /** Trefoil's writers finish a file by giving it its name. */
  #offerWrittenFiles() {
    const { FS } = this.module;
    const rename = FS.rename;
    FS.rename = (from, to) => {
      rename(from, to);
      this.#stage.offer(to.slice(to.lastIndexOf('/') + 1), FS.readFile(to));
    };
  }

  /**
   * @param {number} window
   * @param {number} width
   * @param {number} height
   * @param {number} highDpi
   */
  openWindow(window, width, height, highDpi) {
    if (this.canvas) return false;
    this.canvas = new Canvas(this.module, this.#stage, { window, width, height, highDpi: Boolean(highDpi) });
    return true;
  }

  closeWindow() {
    this.canvas?.stop();
    this.canvas?.view.remove();
    this.canvas = undefined;
  }

  /**
   * The frame loop has ended.
   * @param {number} failure Why, or 0 if the window was closed.
   */
  end(failure) {
    if (failure) this.#lastLines.err = [this.module.UTF8ToString(failure)];
    this.exit(failure ? 1 : 0);
  }

  /**
   * What to show if the program now fails without a word.
   * @param {number} failure
   */
  explain(failure) {
    this.#explanation = this.module.UTF8ToString(failure);
  }

  /** @param {number} lent */
  lendCanvas(lent) {
    const id = 'trefoil-lent-canvas';
    document.getElementById(id)?.remove();
    if (lent) this.#stage.view.append(Object.assign(document.createElement('canvas'), { id }));
  }

  /** A page may have only a few contexts, and cannot wait for one to be collected. */
  discardContext() {
    this.module.ctx.getExtension('WEBGL_lose_context')?.loseContext();
  }

  /** @param {number} name */
  enableExtension(name) {
    const gl = this.module.ctx;
    const extension = gl.getExtension(this.module.UTF8ToString(name));
    if (extension?.clipControlEXT) this.#clipControls.set(gl, extension);
    return extension !== null;
  }

  /**
   * @param {number} origin
   * @param {number} depth
   */
  clipControl(origin, depth) {
    this.#clipControls.get(this.module.ctx)?.clipControlEXT(origin, depth);
  }
}
