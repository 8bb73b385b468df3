// What the fixture generators share: seeded input, and records for tests/support/oracle.h.

/** Seeded random numbers. Fractions are multiples of 1/64: short, and exact as floats. */
export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = BigInt(seed);
  }

  /**
   * A whole number from 0 to bound - 1.
   * @param {number} bound
   */
  below(bound) {
    this.state = BigInt.asUintN(64, this.state * 6364136223846793005n + 1442695040888963407n);
    return Number(((this.state >> 32n) * BigInt(bound)) >> 32n);
  }

  /**
   * @param {number} low
   * @param {number} high
   */
  between(low, high) {
    const first = Math.ceil(low * 64);
    return (first + this.below(Math.floor(high * 64) - first + 1)) / 64;
  }

  /**
   * @param {number} count
   * @param {number} low
   * @param {number} high
   */
  array(count, low, high) {
    return Array.from({ length: count }, () => this.between(low, high));
  }

  /**
   * A unit vector or quaternion.
   * @param {number} count
   * @returns {number[]}
   */
  unit(count) {
    const values = this.array(count, -1, 1);
    const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    return length < 0.1 || length > 1 ? this.unit(count) : values.map((value) => value / length);
  }
}

/**
 * @param {any} value A number, a boolean, an iterable of them, or anything with toArray().
 * @returns {number[]}
 */
function flatten(value) {
  if (typeof value === 'number' || typeof value === 'boolean') {
    return [Number(value)];
  }
  return Array.from(value.toArray ? value.toArray() : value).flatMap(flatten);
}

/**
 * Whole numbers in full. Others get a float's seven digits, and rounding noise around zero goes.
 * @param {number} value
 */
function format(value) {
  if (Number.isInteger(value)) {
    return String(value);
  }
  return Math.abs(value) < 1e-12 ? '0' : String(Number(value.toPrecision(7)));
}

/**
 * Prints one line: a word, then all the numbers in values.
 * @param {string} name
 * @param {...any} values
 */
export function record(name, ...values) {
  console.log([name, ...values.flatMap(flatten).map(format)].join(' '));
}

/**
 * Prints a line that the reader skips.
 * @param {string} text
 */
export function comment(text) {
  console.log(`# ${text}`);
}
