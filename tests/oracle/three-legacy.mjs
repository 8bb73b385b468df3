// A seeded model of format 3 with every type of face, and the triangles that three.js r68 reads
// from it. tests/io/test_three_legacy.c writes the same file.
import THREE from 'three-r68';

import { comment, Random, record } from './common.mjs';

const random = new Random(3);
const POINTS = 24;
const OTHERS = 8;

/**
 * @param {number} count
 * @param {number} bound
 */
const indices = (count, bound) => Array.from({ length: count }, () => random.below(bound));

/** @param {number} type The bits that say what the face holds. */
function createFace(type) {
  const corners = type & 1 ? 4 : 3;
  const first = random.below(POINTS);
  return [
    type,
    ...Array.from({ length: corners }, (_, i) => (first + 5 * i) % POINTS),
    ...indices(type & 2 ? 1 : 0, 3),
    ...indices(type & 8 ? 2 * corners : 0, OTHERS),
    ...indices(type & 16 ? 1 : 0, OTHERS),
    ...indices(type & 32 ? corners : 0, OTHERS),
    ...indices(type & 64 ? 1 : 0, OTHERS),
    ...indices(type & 128 ? corners : 0, OTHERS),
  ];
}

// r68 no longer knows the bit 4, of one uv for a whole face.
const types = Array.from({ length: 256 }, (_, type) => type).filter((type) => !(type & 4));
const model = {
  scale: 4,
  vertices: random.array(3 * POINTS, -8, 8),
  normals: Array.from({ length: OTHERS }, () => random.unit(3)).flat(),
  colors: indices(OTHERS, 1 << 24),
  uvs: [random.array(2 * OTHERS, 0, 1), random.array(2 * OTHERS, 0, 1)],
  faces: types.flatMap(createFace),
};

comment('three.js 0.68.87');
for (const list of [model.vertices, model.normals, model.colors, ...model.uvs, model.faces]) {
  record('list', list);
}

const { vertices, faces, faceVertexUvs } = new THREE.JSONLoader().parse(model).geometry;
const order = faces.map((_, i) => i).sort((a, b) => faces[a].materialIndex - faces[b].materialIndex);
comment('material, position, normal, sRGB colour, two uvs');
for (const i of order) {
  const face = faces[i];
  [face.a, face.b, face.c].forEach((point, corner) => {
    const color = face.vertexColors[corner] ?? face.color;
    const uvs = faceVertexUvs.map((/** @type {any} */ layer) => layer[i]?.[corner] ?? [0, 0]);
    const normal = face.vertexNormals[corner] ?? face.normal;
    record('corner', face.materialIndex, vertices[point], normal, color, uvs);
  });
}
