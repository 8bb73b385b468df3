import { call } from './module.js';

/** A window's input, as the page feeds it. Places are in the canvas's pixels. */
export class Feed {
  #module;
  #window;

  /**
   * @param {import('./module.js').Module} module
   * @param {number} window
   */
  constructor(module, window) {
    this.#module = module;
    this.#window = window;
  }

  /**
   * Calls trf_canvas_EVENT of src/window/web/backend.c.
   * @param {'frame' | 'restored' | 'size' | 'focus' | 'button' | 'motion' | 'wheel' | 'stick' | 'capture' | 'release_all'} event
   * @param {...(number | boolean)} values
   */
  send(event, ...values) {
    this.#module[`_trf_canvas_${event}`](this.#window, ...values);
  }

  /** @param {string} path */
  drop(path) {
    call(this.#module, 'trf_canvas_drop', this.#window, path);
  }
}
