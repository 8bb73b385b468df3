// EXT_meshopt_compression, by meshoptimizer's own decoder.

/** In the order of trf_meshopt_mode and trf_meshopt_filter. */
const MODES = ['ATTRIBUTES', 'TRIANGLES', 'INDICES'];
const FILTERS = ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL'];

/**
 * @param {import('../module.js').Module} module
 * @returns {Promise<import('../decoders.js').Decoder>}
 */
export default async function create(module) {
  const { MeshoptDecoder } = await import(new URL('meshopt_decoder.js', import.meta.url).href);
  await MeshoptDecoder.ready;
  return {
    decode(bytes, size, mode, filter, count, stride, elements) {
      const source = module.HEAPU8.subarray(bytes, bytes + size);
      const target = module.HEAPU8.subarray(elements, elements + count * stride);
      MeshoptDecoder.decodeGltfBuffer(target, count, stride, source, MODES[mode], FILTERS[filter]);
    },
  };
}
