// The mouse and fingers on a canvas, and capturing them.
import { MOUSE_BUTTONS } from './keys.js';
import { Gestures, ScreenPad } from './touch.js';

/** The values of trf_mouse_capture. */
const [OFF, ON, REFUSED] = [0, 1, 2];

/** A notch of the wheel, by an event's deltaMode: in pixels, lines or pages. */
const NOTCH = [100, 3, 1];

export class Pointer {
  /** @type {ScreenPad | undefined} */
  screenPad;
  #canvas;
  #feed;
  #gestures;
  #usesFingers = false;
  #wantsLock = false;
  #asking = false;
  /** @type {import('./touch.js').Point | undefined} */
  #last;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./feed.js').Feed} feed
   * @param {AbortSignal} signal Ends the listening.
   */
  constructor(canvas, feed, signal) {
    this.#canvas = canvas;
    this.#feed = feed;
    this.#gestures = new Gestures(feed);
    const options = { signal, passive: false };
    canvas.addEventListener('pointerdown', (event) => this.#press(event), options);
    canvas.addEventListener('pointermove', (event) => this.#move(event), options);
    canvas.addEventListener('pointerup', (event) => this.#lift(event), options);
    canvas.addEventListener('pointercancel', (event) => this.#lift(event), options);
    canvas.addEventListener('pointerleave', () => (this.#last = undefined), options);
    canvas.addEventListener('wheel', (event) => this.#scroll(event), options);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    document.addEventListener('pointerlockchange', () => this.#lockChanged(), options);
    // Where a request gives a promise, that tells of a refusal, and may yet be followed by another.
    document.addEventListener('pointerlockerror', () => this.#asking || feed.send('capture', REFUSED), options);
    signal.addEventListener('abort', () => this.capture(false));
  }

  /** @param {boolean} wanted */
  capture(wanted) {
    this.#wantsLock = wanted;
    if (!wanted) {
      this.screenPad?.view.remove();
      this.screenPad = undefined;
      if (this.#isLocked()) document.exitPointerLock();
    } else if (this.#usesFingers) {
      this.screenPad ??= new ScreenPad(this.#canvas.parentElement ?? document.body, () => {
        this.capture(false);
        this.#feed.send('capture', OFF);
      });
      this.#feed.send('capture', ON);
    } else if (!this.#asking) {
      this.#asking = true;
      this.#lock()
        .catch(() => this.#wantsLock && this.#feed.send('capture', REFUSED))
        .finally(() => (this.#asking = false));
    }
  }

  async #lock() {
    try {
      await this.#canvas.requestPointerLock({ unadjustedMovement: true });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NotSupportedError')) throw error;
      await this.#canvas.requestPointerLock(); // This system has no raw motion.
    }
  }

  #isLocked() {
    return document.pointerLockElement === this.#canvas;
  }

  #lockChanged() {
    if (this.#isLocked() && !this.#wantsLock) {
      document.exitPointerLock(); // The program changed its mind while the browser thought.
    } else {
      this.#last = undefined;
      this.#feed.send('capture', this.#isLocked() ? ON : OFF);
    }
  }

  /** @param {MouseEvent} event */
  #place(event) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - left) * this.#canvas.width) / width,
      y: ((event.clientY - top) * this.#canvas.height) / height,
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#canvas.focus({ preventScroll: true });
    this.#usesFingers = event.pointerType === 'touch';
    if (this.#usesFingers) {
      this.#gestures.press(event.pointerId, this.#place(event));
      return;
    }
    if (!this.#isLocked()) this.#canvas.setPointerCapture(event.pointerId); // A drag may leave.
    this.#move(event);
  }

  /**
   * A second button, too, comes as a move.
   * @param {PointerEvent} event
   */
  #move(event) {
    const point = this.#place(event);
    if (event.pointerType === 'touch') {
      this.#gestures.move(event.pointerId, point, Boolean(this.screenPad));
      return;
    }
    if (this.#isLocked()) {
      // One by one, so that the filter can tell a leap from a frame's worth of fast motion.
      const moves = event.getCoalescedEvents?.() ?? [];
      for (const move of moves.length ? moves : [event]) {
        this.#feed.send('motion', point.x, point.y, move.movementX, move.movementY);
      }
    } else {
      const last = this.#last ?? point;
      this.#feed.send('motion', point.x, point.y, point.x - last.x, point.y - last.y);
      this.#last = point;
    }
    MOUSE_BUTTONS.forEach((button, bit) => this.#feed.send('button', button, Boolean((event.buttons >> bit) & 1)));
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (event.pointerType === 'touch') {
      this.#gestures.lift(event.pointerId);
    } else {
      this.#move(event);
    }
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    this.#feed.send('wheel', event.deltaX / notch, -event.deltaY / notch);
  }
}
