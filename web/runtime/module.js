// A compiled program, as Emscripten hands it over. Its side of each call is under src/*/web/.

/**
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} chdir
 * @property {(path: string) => void} unlink
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, bytes: Uint8Array, options: {canOwn: boolean}) => void} writeFile
 * @property {(from: string, to: string) => void} rename
 */

/**
 * @typedef {object} Runtime
 * @property {Uint8Array<ArrayBuffer>} HEAPU8 Replaced whenever the memory grows.
 * @property {FileSystem} FS
 * @property {WebGL2RenderingContext} ctx The context that is current.
 * @property {(args: string[]) => void} callMain
 * @property {(pointer: number) => string} UTF8ToString
 * @property {(text: string, pointer: number, capacity: number) => void} stringToUTF8
 * @property {(name: string, result: null, kinds: string[], values: unknown[]) => void} ccall
 */

/** @typedef {Runtime & {[name: `_${string}`]: (...values: (number | boolean)[]) => number}} Module */

/**
 * Calls a function of the program with numbers, and with strings that last for the call.
 * @param {Module} module
 * @param {string} name
 * @param {...(number | string)} values
 */
export function call(module, name, ...values) {
  module.ccall(name, null, values.map((value) => typeof value), values);
}

/**
 * Puts a file where the program's fopen() finds it. The bytes are the file's from then on.
 * @param {Module} module
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function putFile(module, path, bytes) {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  module.FS.mkdirTree(`/${folder}`);
  module.FS.writeFile(path, bytes, { canOwn: true });
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}
