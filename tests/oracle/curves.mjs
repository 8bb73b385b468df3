// Random curves of every kind, with what three.js makes of them: points, frames and tubes.
import * as THREE from 'three';

import { Random, comment, record } from './common.mjs';

const random = new Random(425);
const TYPES = ['centripetal', 'chordal', 'catmullrom'];
const KIND = { catmullRom: 0, line: 1, quadratic: 3, cubic: 4, spline: 5, ellipse: 6, chain: 8 };

const point2 = () => new THREE.Vector2(...random.array(2, -4, 4));
const point3 = () => new THREE.Vector3(...random.array(3, -4, 4));
const several = (count, make) => Array.from({ length: count }, make);
const lift = (point) => new THREE.Vector3(point.x, point.y, point.z ?? 0);

/** A curve with the numbers that describe it: kind, divisions, points, then the kind's own. */
function described(curve, kind, points, ...rest) {
  curve.arcLengthDivisions = [200, 200, 37, 1000][random.below(4)];
  return { curve, numbers: [kind, curve.arcLengthDivisions, points.length, points.map(lift), rest] };
}

function catmullRom(start = point3()) {
  const points = [start, ...several(2 + random.below(6), point3)];
  const [closed, type, tension] = [random.below(2) === 1, random.below(3), random.between(0.2, 1)];
  const curve = new THREE.CatmullRomCurve3(points, closed, TYPES[type], tension);
  return described(curve, KIND.catmullRom, points, closed, type, tension);
}

function through(Type, kind, count) {
  return (start = point3()) => {
    const points = [start, ...several(count - 1, point3)];
    return described(new Type(...points), kind, points);
  };
}

const makers3 = [
  catmullRom,
  through(THREE.LineCurve3, KIND.line, 2),
  through(THREE.QuadraticBezierCurve3, KIND.quadratic, 3),
  through(THREE.CubicBezierCurve3, KIND.cubic, 4),
];

function spline() {
  const points = several(2 + random.below(5), point2);
  return described(new THREE.SplineCurve(points), KIND.spline, points);
}

/** Radii, angles, direction and rotation, in the order of three.js's parameters. */
const ellipseShape = () => [
  ...random.array(2, 0.5, 3),
  ...random.array(2, -9, 9),
  random.below(2) === 1,
  random.between(-3, 3),
];

function ellipse() {
  const [center, shape] = [point2(), ellipseShape()];
  return described(new THREE.EllipseCurve(...center, ...shape), KIND.ellipse, [center], shape);
}

function chain() {
  const path = new THREE.CurvePath();
  const parts = [];
  for (let end = point3(); parts.length < 3; ) {
    const part = makers3[random.below(makers3.length)](end);
    parts.push(part.numbers);
    path.add(part.curve);
    end = part.curve.getPoint(1);
  }
  return described(path, KIND.chain, [], parts.length, parts);
}

function recordSamples({ curve, numbers }) {
  const places = [0, 1, ...random.array(2, 0.02, 0.98)].map((t) => [
    t,
    [curve.getPoint(t), curve.getTangent(t), curve.getPointAt(t), curve.getTangentAt(t)].map(lift),
  ]);
  record('samples', numbers, curve.getLength(), curve.getSpacedPoints(3).map(lift), places);
}

/**
 * To close a tube, three.js undoes the angle between its first and last normals, part of which is
 * the bend between its first and last tangents and no twist at all. Is that part negligible?
 */
function closesCleanly(curve, segments) {
  const { tangents, normals } = curve.computeFrenetFrames(segments, false);
  const [bend, angle] = [tangents, normals].map((axes) => axes[0].angleTo(axes[segments]));
  return bend * bend < 2e-4 * Math.sin(angle);
}

function recordTube({ curve, numbers }) {
  const [along, around, radius] = [20 + random.below(60), 3 + random.below(6), random.between(0.1, 1)];
  const closed = curve.closed === true && closesCleanly(curve, along);
  const tube = new THREE.TubeGeometry(curve, along, radius, around, closed);
  const { position, normal, uv } = tube.attributes;
  const vertices = several(5, () => random.below(position.count)).map((vertex) => [
    vertex,
    [position, normal].map((values) => new THREE.Vector3().fromBufferAttribute(values, vertex)),
    new THREE.Vector2().fromBufferAttribute(uv, vertex),
  ]);
  const ring = random.below(along);
  const frame = [tube.tangents[ring], tube.normals[ring], tube.binormals[ring]];
  const cell = 6 * random.below(along * around);
  const sizes = [position.count, tube.index.count];
  const indices = [cell, tube.index.array.slice(cell, cell + 6)];
  record('tube', numbers, along, radius, around, closed, sizes, indices, ring, frame, vertices);
}

/** Each draws one stroke. The test knows them by their place here. */
const strokes = [
  (path, ...to) => path.lineTo(...to.slice(0, 2)),
  (path, ...to) => path.quadraticCurveTo(...to.slice(0, 4)),
  (path, ...to) => path.bezierCurveTo(...to.slice(0, 6)),
  (path, a, b, c, d) => path.splineThru([new THREE.Vector2(a, b), new THREE.Vector2(c, d)]),
  (path, x, y, radius, start, end, way) => path.absarc(x, y, radius, start, end, way < 0),
  (path, ...to) => path.absellipse(...to.slice(0, 6), to[6] < 0, to[7]),
];

function recordPath() {
  const start = point2();
  const path = new THREE.Path().moveTo(...start);
  const drawn = several(4, () => [random.below(strokes.length), random.array(8, -4, 4)]);
  drawn.forEach(([stroke, numbers]) => strokes[stroke](path, ...numbers));
  const points = path.closePath().getPoints(3);
  // Rounding leaves three.js with a second point beside the end of some strokes.
  const distinct = points.filter((point, i) => i === 0 || point.distanceTo(points[i - 1]) > 1e-9);
  record('path', start, drawn.length, drawn, path.getLength(), distinct.length, distinct);
}

comment(`three.js r${THREE.REVISION}, by curves.mjs`);
for (let round = 0; round < 4; round++) {
  [...makers3, catmullRom, spline, ellipse, chain].forEach((make) => recordSamples(make()));
  [...makers3, catmullRom, catmullRom, chain].forEach((make) => recordTube(make()));
  several(3, recordPath);
}
