// From the browser's names for the places of keys to the numbers of <trefoil/window/button.h>.

/** Runs of keys, by the number of the first. */
const RUNS = {
  4: [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`),
  30: [...'1234567890'].map((digit) => `Digit${digit}`),
  40: 'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash'.split(' '),
  51: 'Semicolon Quote Backquote Comma Period Slash CapsLock'.split(' '),
  58: Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
  70: 'PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown'.split(' '),
  79: 'ArrowRight ArrowLeft ArrowDown ArrowUp NumLock'.split(' '),
  84: ['Divide', 'Multiply', 'Subtract', 'Add', 'Enter', ...'1234567890', 'Decimal'].map((key) => `Numpad${key}`),
  100: ['IntlBackslash', 'ContextMenu'],
  224: ['Left', 'Right'].flatMap((side) => ['Control', 'Shift', 'Alt', 'Meta'].map((key) => key + side)),
};

export const KEYS = new Map(
  Object.entries(RUNS).flatMap(([first, codes]) => codes.map((code, index) => [code, Number(first) + index])),
);

export const MOUSE_LEFT = 256;
export const MOUSE_RIGHT = 258;
export const PAD_SOUTH = 288;

/** The mouse's buttons, by their bits in an event's `buttons`. */
export const MOUSE_BUTTONS = [MOUSE_LEFT, MOUSE_RIGHT, 257, 259, 260];
