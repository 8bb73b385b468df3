// WebP, by libwebp in a module of its own. The browser's decoder answers too late, and premultiplies.

/**
 * @param {import('../module.js').Module} module
 * @returns {Promise<import('../decoders.js').Decoder>}
 */
export default async function create(module) {
  /** @type {import('../module.js').Module} */
  const webp = await (await import(new URL('libwebp.js', import.meta.url).href)).default();

  /**
   * Calls a function of libwebp on a copy of a file, with room for a width and a height.
   * @param {number} bytes
   * @param {number} size
   * @param {(file: number, size: number, width: number, height: number) => number} read
   */
  function withFile(bytes, size, read) {
    const block = webp._malloc(8 + size);
    if (!block) throw new Error('out of memory');
    webp.HEAPU8.set(module.HEAPU8.subarray(bytes, bytes + size), block + 8);
    const result = read(block + 8, size, block, block + 4);
    const sides = webp.HEAPU8.slice(block, block + 8);
    webp._free(block);
    if (!result) throw new Error('it is damaged, or animated');
    return { result, sides };
  }

  return {
    measure(bytes, size, sides) {
      module.HEAPU8.set(withFile(bytes, size, webp._WebPGetInfo).sides, sides);
    },
    decode(bytes, size, pixels, pixelBytes) {
      const { result } = withFile(bytes, size, webp._WebPDecodeRGBA);
      module.HEAPU8.set(webp.HEAPU8.subarray(result, result + pixelBytes), pixels);
      webp._free(result);
    },
  };
}
