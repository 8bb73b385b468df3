// three.js's generators, with their defaults and with random parameters, and its geometry tools.
import * as THREE from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import * as Utils from 'three/addons/utils/BufferGeometryUtils.js';
import { Random, comment, record } from './common.mjs';

const random = new Random(3);
const size = () => random.between(0.1, 3);
const start = () => random.between(-3, 3);
const arc = () => (random.below(3) ? random.between(0.2, 6.2) : 2 * Math.PI);
const count = (/** @type {number} */ least) => least + random.below(8);
const flag = () => random.below(2) === 1;

/**
 * For each component, a sum that changes with any one value and with their order.
 * @param {THREE.BufferAttribute | undefined} attribute
 */
function sums(attribute) {
  const totals = Array(attribute?.itemSize ?? 0).fill(0);
  attribute?.array.forEach((value, i) => {
    const vertex = Math.floor(i / totals.length);
    totals[i % totals.length] += value * (vertex % 2 ? -1 : 1) * (1 + ((vertex * 7) % 31) / 31);
  });
  return totals;
}

/**
 * What tests/geometry/solids.c compares.
 * @param {THREE.BufferGeometry} geometry
 */
function summary(geometry) {
  const indices = Array.from(geometry.index?.array ?? []);
  return [
    geometry.attributes.position.count,
    indices.length,
    indices.reduce((hash, index) => (hash * 31 + index) % 1000003, 0),
    geometry.groups.length,
    geometry.groups.map((group) => [group.start, group.count, group.materialIndex]),
    ['position', 'normal', 'uv', 'tangent'].map((name) => sums(geometry.attributes[name])),
  ];
}

function sphereParameters() {
  const top = flag() ? 0 : random.between(0.1, 1);
  const length = flag() ? Math.PI - top : random.between(0.3, 2);
  return [size(), count(0), count(0), start(), arc(), top, length];
}

function cylinderParameters() {
  const radii = [[size(), size()], [0, size()], [size(), 0]][random.below(3)];
  return [...radii, size(), count(1), count(1), flag(), start(), arc()];
}

const regular = () => [size(), random.below(6)];

/** @type {Record<string, () => any[]>} */
const generators = {
  Box: () => [size(), size(), size(), count(1), count(1), count(1)],
  Plane: () => [size(), size(), count(1), count(1)],
  Circle: () => [size(), count(0), start(), arc()],
  Ring: () => [random.between(0, 1), 1 + size(), count(0), count(0), start(), arc()],
  Sphere: sphereParameters,
  Capsule: () => [size(), random.between(-1, 3), count(0), count(0), count(0)],
  Cylinder: cylinderParameters,
  Cone: () => [size(), size(), count(1), count(1), flag(), start(), arc()],
  Torus: () => [size(), size(), count(1), count(1), arc(), start(), arc()],
  TorusKnot: () => [size(), size(), count(9), count(1), count(1), random.between(-5, 5)],
  Tetrahedron: regular,
  Octahedron: regular,
  Dodecahedron: regular,
  Icosahedron: regular,
};

comment('name, parameters, summary. The first of each name has the defaults.');
for (const [name, parameters] of Object.entries(generators)) {
  for (let i = 0; i < 16; i++) {
    const geometry = new THREE[`${name}Geometry`](...(i ? parameters() : []));
    record(name, Object.values(geometry.parameters), summary(geometry));
  }
}

comment('segments, start, length, count, points, summary');
for (let i = 0; i < 12; i++) {
  const points = Array.from({ length: count(2) }, () => new THREE.Vector2(size(), start()));
  const geometry = new THREE.LatheGeometry(...(i ? [points, count(1), start(), 1.2 * arc()] : []));
  const { points: profile, ...rest } = geometry.parameters;
  record('Lathe', Object.values(rest), profile.length, profile, summary(geometry));
}

comment('radius, detail, four vertices, two faces, summary');
for (let i = 0; i < 10; i++) {
  const [vertices, faces, rest] = [random.array(12, -2, 2), [0, 1, 2, 2, 1, 3], regular()];
  const geometry = new THREE.PolyhedronGeometry(vertices, faces, ...rest);
  record('Polyhedron', rest, vertices, faces, summary(geometry));
}

comment('slices, stacks, summary, of the default surface');
for (let i = 0; i < 5; i++) {
  const geometry = new ParametricGeometry(undefined, ...(i ? [count(1), count(1)] : []));
  record('Parametric', geometry.parameters.slices, geometry.parameters.stacks, summary(geometry));
}

comment("what is done, the source's name as a number and its parameters, any arguments, summary");
for (const name of ['Box', 'Ring', 'Cylinder', 'Torus', 'Icosahedron']) {
  for (let i = 0; i < 2; i++) {
    const parameters = i && name !== 'Cylinder' ? generators[name]() : [];
    const make = () => new THREE[`${name}Geometry`](...parameters);
    const source = [Object.keys(generators).indexOf(name), Object.values(make().parameters)];
    const angle = random.between(0.05, 1.2);
    const matrix = new THREE.Matrix4().makeShear(...random.array(6, -0.4, 0.4));
    matrix.scale(new THREE.Vector3(size(), size(), size())).setPosition(start(), start(), start());
    record('edges', source, angle, summary(new THREE.EdgesGeometry(make(), (angle * 180) / Math.PI)));
    record('transform', source, matrix, summary(make().applyMatrix4(matrix)));
    record('merge', source, summary(Utils.mergeGeometries([make(), make(), make()], true)));
    record('weld', source, summary(Utils.mergeVertices(make(), 1e-4)));
    record('crease', source, angle, summary(Utils.toCreasedNormals(make(), angle)));
    if (make().index) {
      const [flat, withTangents] = [make().toNonIndexed(), make()];
      record('unindex', source, summary(flat));
      flat.computeVertexNormals();
      record('flat', source, summary(flat));
      withTangents.computeTangents();
      record('tangents', source, summary(withTangents));
    }
  }
}
record('wireframe', 0, [1, 2, 3, 2, 4, 1], summary(new THREE.WireframeGeometry(new THREE.BoxGeometry(1, 2, 3, 2, 4, 1))));
