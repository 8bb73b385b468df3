// KHR_draco_mesh_compression, by Draco's own decoder. One mesh is open at a time.

/** By Draco's data types. */
const ARRAYS = { 1: Int8Array, 2: Uint8Array, 3: Int16Array, 4: Uint16Array, 5: Int32Array, 6: Uint32Array, 9: Float32Array };

/** It comes as a plain script, which defines a global. */
async function loadLibrary() {
  const script = document.createElement('script');
  script.src = new URL('draco_decoder_nodejs.js', import.meta.url).href;
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${script.src} is missing`));
    document.head.append(script);
  });
  return Reflect.get(globalThis, 'DracoDecoderModule')({
    locateFile: (/** @type {string} */ name) => new URL(name, import.meta.url).href,
  });
}

/**
 * @param {import('../module.js').Module} module
 * @returns {Promise<import('../decoders.js').Decoder>}
 */
export default async function create(module) {
  const draco = await loadLibrary();
  const decoder = new draco.Decoder();
  let mesh = new draco.Mesh(); // A cloud of points is one with no faces.

  /**
   * Lends `use` a block of Draco's memory.
   * @param {number} size
   * @param {(block: number) => void} use
   */
  function withBlock(size, use) {
    const block = draco._malloc(size);
    if (!block) throw new Error('it asks for more memory than there is');
    try {
      use(block);
    } finally {
      draco._free(block);
    }
  }

  return {
    open(bytes, size, counts) {
      const file = new Int8Array(module.HEAPU8.buffer, bytes, size);
      const isCloud = size > 7 && decoder.GetEncodedGeometryType(file) === draco.POINT_CLOUD;
      const status = isCloud
        ? decoder.DecodeArrayToPointCloud(file, size, mesh)
        : decoder.DecodeArrayToMesh(file, size, mesh);
      if (!status.ok()) throw new Error(status.error_msg());
      new Uint32Array(module.HEAPU8.buffer, counts, 2).set([mesh.num_points(), mesh.num_faces()]);
    },

    // Read as it is stored, since Draco would normalise what it converts.
    attribute(id, components, values) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      if (!draco.getPointer(attribute)) throw new Error('it lacks an attribute that the primitive names');
      const Stored = ARRAYS[/** @type {keyof typeof ARRAYS} */ (attribute.data_type())];
      if (!Stored) throw new Error('an attribute is of a type that glTF does not have');
      const [count, stride] = [mesh.num_points(), attribute.num_components()];
      const size = count * stride * Stored.BYTES_PER_ELEMENT;
      withBlock(size, (block) => {
        if (!decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, attribute.data_type(), size, block)) {
          throw new Error('an attribute is damaged');
        }
        const from = new Stored(draco.HEAPU8.buffer, block, count * stride);
        const to = new Float32Array(module.HEAPU8.buffer, values, count * components);
        for (let point = 0; point < count; point++) {
          for (let i = 0; i < components; i++) {
            to[point * components + i] = i < stride ? from[point * stride + i] : 0;
          }
        }
      });
    },

    indices(out) {
      const size = mesh.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT;
      withBlock(size, (block) => {
        decoder.GetTrianglesUInt32Array(mesh, size, block);
        module.HEAPU8.set(draco.HEAPU8.subarray(block, block + size), out);
      });
    },

    close() {
      draco.destroy(mesh);
      mesh = new draco.Mesh();
    },
  };
}
