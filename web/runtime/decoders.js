// The decoders that few files need. A program cannot wait for one, so each file is looked over as
// it arrives, and handed on once those that it names are here. C's side is src/io/web/.
import { describe } from './module.js';

const GLB_JSON_OFFSET = 20;

/** What a glTF says if it needs each. */
const SIGNS = { draco: 'KHR_draco_mesh_compression', meshopt: '_meshopt_compression', webp: 'webp' };

/**
 * @typedef {import('./module.js').Module} Module
 * @typedef {Record<string, (...values: number[]) => void>} Decoder
 */

/** @param {Uint8Array} bytes */
function namedDecoders(bytes) {
  const text = (/** @type {number} */ start, end = bytes.length) =>
    new TextDecoder().decode(bytes.subarray(start, end));
  if (text(0, 4) === 'RIFF' && text(8, 12) === 'WEBP') return ['webp'];
  let json = '';
  if (text(0, 4) === 'glTF' && bytes.length > GLB_JSON_OFFSET) {
    json = text(GLB_JSON_OFFSET, GLB_JSON_OFFSET + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true));
  } else if (text(0, 4096).trimStart().startsWith('{')) {
    json = text(0);
  }
  return Object.entries(SIGNS).flatMap(([name, sign]) => (json.includes(sign) ? [name] : []));
}

export class Decoders {
  #module;
  /** @type {Map<string, Decoder | string>} Each decoder, or why it is not to be had. */
  #known = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #arriving = new Map();

  /** @param {Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * A decoder that fails to come is an error only once it is used.
   * @param {Uint8Array} bytes
   */
  async prepare(bytes) {
    const missing = namedDecoders(bytes).filter((name) => typeof this.#known.get(name) !== 'object');
    await Promise.all(missing.map((name) => this.#arriving.get(name) ?? this.#fetch(name)));
  }

  /** @param {string} name */
  #fetch(name) {
    const arrival = import(`./decoders/${name}.js`)
      .then(({ default: create }) => create(this.#module))
      .catch((error) => `its decoder cannot be fetched: ${describe(error)}`)
      .then((outcome) => this.#known.set(name, outcome))
      .finally(() => this.#arriving.delete(name));
    this.#arriving.set(name, arrival);
    return arrival;
  }

  /**
   * Calls "decoder.method" with an array of numbers. On failure it writes the cause, and is false.
   * @param {number} path
   * @param {number} values
   * @param {number} count
   * @param {number} message
   * @param {number} capacity
   */
  run(path, values, count, message, capacity) {
    const module = this.#module;
    const [name, method] = module.UTF8ToString(path).split('.');
    const decoder = this.#known.get(name) ?? 'in a browser its decoder comes only with a fetched or dropped file';
    try {
      if (typeof decoder === 'string') throw new Error(decoder);
      decoder[method](...new Uint32Array(module.HEAPU8.buffer, values, count));
      return true;
    } catch (error) {
      module.stringToUTF8(describe(error), message, capacity);
      return false;
    }
  }
}
