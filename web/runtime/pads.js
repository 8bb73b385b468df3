// Gamepads, which a browser lets one poll but not listen to.
import { PAD_SOUTH } from './keys.js';

const BUTTON_COUNT = 17;
const TRIGGERS = [6, 7];

/** @typedef {Pick<Gamepad, 'axes'> & {buttons: readonly {pressed: boolean, value: number}[]}} Pad */

/** @returns {Pad[]} */
export function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null).filter((pad) => pad.mapping === 'standard');
  } catch {
    return []; // A page that embeds this one may forbid them.
  }
}

/**
 * Feeds all the pads as one.
 * @param {import('./feed.js').Feed} feed
 * @param {Pad[]} pads
 */
export function feedPads(feed, pads) {
  for (let index = 0; index < BUTTON_COUNT; index++) {
    if (!TRIGGERS.includes(index)) {
      feed.send('button', PAD_SOUTH + index, pads.some((pad) => pad.buttons[index]?.pressed));
    }
  }
  const sum = (/** @type {(pad: Pad) => number | undefined} */ read) =>
    pads.reduce((total, pad) => total + (read(pad) ?? 0), 0);
  for (const stick of [0, 1]) {
    feed.send('stick', stick, sum((pad) => pad.axes[2 * stick]), -sum((pad) => pad.axes[2 * stick + 1]));
  }
  feed.send('stick', 2, ...TRIGGERS.map((index) => sum((pad) => pad.buttons[index]?.value)));
}
