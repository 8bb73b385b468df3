// Fingers. They stand in for the mouse until the program captures that, and then for a gamepad.
import { element } from './dom.js';
import { MOUSE_LEFT, MOUSE_RIGHT } from './keys.js';

/** The distance between two fingers for which a notch of the wheel stands. */
const PINCH_PER_NOTCH = 1 / 0.95;

/** A finger's pixel turns a view as far as this many of a mouse's. */
const LOOK_GAIN = 2;

/** @typedef {{x: number, y: number}} Point */

/** One finger is the left button. Two are the right, and a pinch is the wheel. */
export class Gestures {
  #feed;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {number | undefined} */
  #button;

  /** @param {import('./feed.js').Feed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /**
   * @param {number} id
   * @param {Point} point
   */
  press(id, point) {
    this.#fingers.set(id, point);
    const { x, y } = this.#middle();
    if (this.#button) this.#feed.send('release_all'); // The start of a pinch is no tap.
    this.#feed.send('motion', x, y, 0, 0);
    this.#button = this.#fingers.size === 1 ? MOUSE_LEFT : MOUSE_RIGHT;
    this.#feed.send('button', this.#button, true);
  }

  /**
   * @param {number} id
   * @param {Point} point
   * @param {boolean} looking
   */
  move(id, point, looking) {
    if (!this.#fingers.has(id)) return;
    const [before, spanBefore] = [this.#middle(), this.#span()];
    this.#fingers.set(id, point);
    const { x, y } = this.#middle();
    const gain = looking ? LOOK_GAIN / devicePixelRatio : 1;
    this.#feed.send('motion', x, y, (x - before.x) * gain, (y - before.y) * gain);
    if (spanBefore > 0 && this.#span() > 0) {
      this.#feed.send('wheel', 0, Math.log(this.#span() / spanBefore) / Math.log(PINCH_PER_NOTCH));
    }
  }

  /** @param {number} id */
  lift(id) {
    if (this.#fingers.delete(id) && this.#button) {
      this.#feed.send('button', this.#button, false);
      this.#button = undefined;
    }
  }

  #middle() {
    const [first, second = first] = this.#fingers.values();
    return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
  }

  #span() {
    const [first, second = first] = this.#fingers.values();
    return Math.hypot(first.x - second.x, first.y - second.y);
  }
}

/** A left stick and a south button on the screen. */
export class ScreenPad {
  #knob = element('div', 'trefoil-knob');
  #stick = element('div', 'trefoil-stick', this.#knob);
  #button = element('div', 'trefoil-button');
  #axes = [0, 0];
  #held = false;
  #tapped = false;

  /**
   * @param {HTMLElement} stage
   * @param {() => void} onClose
   */
  constructor(stage, onClose) {
    const close = element('button', 'trefoil-close', '×');
    close.ariaLabel = 'Hide the controls';
    close.onclick = onClose;
    this.view = element('div', 'trefoil-pad', this.#stick, this.#button, close);
    this.view.onpointerdown = (event) => event.preventDefault(); // The canvas keeps the focus.
    this.#stick.onpointerdown = this.#stick.onpointermove = (event) => this.#steer(event);
    this.#stick.onpointerup = this.#stick.onpointercancel = () => this.#tilt(0, 0);
    this.#button.onpointerdown = () => (this.#held = this.#tapped = true);
    this.#button.onpointerup = this.#button.onpointercancel = () => (this.#held = false);
    stage.append(this.view);
  }

  /**
   * A tap that began and ended since the last call counts.
   * @returns {import('./pads.js').Pad}
   */
  read() {
    const pressed = this.#held || this.#tapped;
    this.#tapped = false;
    return { axes: this.#axes, buttons: [{ pressed, value: Number(pressed) }] };
  }

  /** @param {PointerEvent} event */
  #steer(event) {
    if (!event.buttons) return;
    const { left, top, width } = this.#stick.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top].map((offset) => (2 * offset) / width - 1);
    const length = Math.max(1, Math.hypot(x, y));
    this.#tilt(x / length, y / length);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #tilt(x, y) {
    this.#axes = [x, y];
    this.#knob.style.translate = `${75 * x}% ${75 * y}%`;
  }
}
