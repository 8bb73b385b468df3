// Builds extruded, bevelled text.
import { TextGeometry } from 'three/addons/geometries/TextGeometry.js';
import { Font } from 'three/addons/loaders/FontLoader.js';

import { solidWork } from './support/solid.mjs';

export default async function prepare(read, path, text) {
  const font = new Font(JSON.parse(new TextDecoder().decode(await read(path))));
  const options = { font, depth: 20, curveSegments: 4, bevelEnabled: true, bevelThickness: 2, bevelSize: 1.5 };
  return solidWork(() => new TextGeometry(text, options));
}
