// Loading glTF files, and looking into them.
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const blankTextures = () => ({ name: 'blank-textures', loadTexture: async () => new Texture() });

/** In Node, which cannot decode pictures and draws nothing, textures stay blank. */
export function parseModel(bytes) {
  const loader = new GLTFLoader();
  if (!globalThis.document) loader.register(blankTextures);
  return loader.parseAsync(bytes, '');
}

/** The meshes of a subtree, depth first. */
export const meshesOf = (root) => root.getObjectsByProperty('isMesh', true);
