// three.js on vectors, rotations, matrices and colours. Each record is the input, then the results.
import {
  Color,
  Euler,
  MathUtils,
  Matrix3,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  REVISION,
  SRGBColorSpace,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from 'three';

import { Random, comment, record } from './common.mjs';

const ORDERS = ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY'];

const random = new Random(1);
const vector2 = () => new Vector2(...random.array(2, -3, 3));
const vector = () => new Vector3(...random.array(3, -3, 3));
const direction = () => new Vector3(...random.unit(3));
const rotation = () => new Quaternion(...random.unit(4));
const matrix = () => new Matrix4().fromArray(random.array(16, -2, 2));
const signedSize = () => random.between(0.25, 3) * (random.below(2) ? 1 : -1);

function scalars() {
  const [value, low, high] = [random.between(-4, 4), random.between(-3, -1), random.between(1, 3)];
  record(
    'scalar',
    [value, low, high],
    MathUtils.degToRad(value),
    MathUtils.radToDeg(value),
    MathUtils.clamp(value, low, high),
    MathUtils.lerp(low, high, value),
    MathUtils.inverseLerp(low, high, value),
    MathUtils.smoothstep(value, low, high),
    low + MathUtils.euclideanModulo(value - low, high - low),
  );
}

function vectors() {
  const [p, q, t] = [vector2(), vector2(), random.between(-2, 2)];
  record(
    'vec2',
    [p, q, t],
    [p.dot(q), p.cross(q), p.distanceTo(q), p.clone().normalize(), p.clone().lerp(q, t)],
    [p.clone().multiply(q), p.clone().addScaledVector(q, t), p.clone().min(q), p.clone().max(q)],
    p.clone().rotateAround(new Vector2(), t),
  );
  const [a, b] = [vector(), vector()];
  record(
    'vec3',
    [a, b, t],
    [a.dot(b), a.distanceTo(b), a.clone().cross(b), a.clone().normalize(), a.clone().lerp(b, t)],
  );
  const { radius, phi, theta } = new Spherical().setFromVector3(a);
  record(
    'vec3-angles',
    [a, b],
    [a.angleTo(b), a.clone().projectOnVector(b), a.clone().projectOnPlane(b)],
    [a.clone().reflect(b.clone().normalize()), a.clone().clampLength(2, 3)],
    [radius, phi, theta, new Vector3().setFromSphericalCoords(b.x, b.y, b.z)],
  );
}

function rotations() {
  const [a, b, v, t] = [rotation(), rotation(), vector(), random.between(0, 1)];
  record(
    'quat',
    [a, b, v, t],
    [a.clone().multiply(b), a.clone().invert(), v.clone().applyQuaternion(a)],
    a.clone().slerp(b, t),
  );
  record('quat-towards', [a, b, 3 * t], a.angleTo(b), a.clone().rotateTowards(b, 3 * t));
  const [from, to, angle] = [direction(), direction(), random.between(-7, 7)];
  record(
    'quat-from',
    [from, to, angle],
    new Quaternion().setFromAxisAngle(from, angle),
    new Quaternion().setFromUnitVectors(from, to),
  );
}

/**
 * @param {number[]} angles
 * @param {number} order
 */
function eulerAngles(angles, order) {
  const quaternion = new Quaternion().setFromEuler(new Euler(...angles, ORDERS[order]));
  const { x, y, z } = new Euler().setFromQuaternion(quaternion, ORDERS[order]);
  record('euler', order, angles, quaternion, [x, y, z]);
}

function matrices() {
  const [a, b, v] = [matrix(), matrix(), new Vector4(...random.array(4, -3, 3))];
  record(
    'mat4',
    [a, b, v],
    [a.clone().multiply(b), a.determinant(), a.clone().invert()],
    [v.clone().applyMatrix4(a), new Vector3().copy(v).applyMatrix4(a)],
  );
  const [c, d] = [new Matrix3().setFromMatrix4(a), new Matrix3().setFromMatrix4(b)];
  record('mat3', [c, d], [c.clone().multiply(d), c.determinant(), c.clone().invert()]);
  record('normal-matrix', b, new Matrix3().getNormalMatrix(b), b.getMaxScaleOnAxis());
  const [uv, point] = [random.array(7, -3, 3), vector2()];
  const uvMatrix = new Matrix3().setUvTransform(...uv);
  record('uv-transform', [uv, point], uvMatrix, point.clone().applyMatrix3(uvMatrix));
}

function transforms() {
  const parts = [vector(), rotation(), new Vector3(signedSize(), signedSize(), signedSize())];
  const composed = new Matrix4().compose(...parts);
  const split = [new Vector3(), new Quaternion(), new Vector3()];
  composed.decompose(...split);
  record('compose', parts, composed, split);
  const view = [vector(), vector(), direction()];
  record('look-at', view, new Matrix4().lookAt(...view));
}

function projections() {
  const [fov, aspect] = [random.between(0.25, 2.5), random.between(0.5, 2)];
  const [near, far] = [random.between(0.01, 2), random.between(5, 2000)];
  const camera = new PerspectiveCamera(MathUtils.radToDeg(fov), aspect, near, far);
  record('perspective', [fov, aspect, near, far], camera.projectionMatrix);
  const [left, bottom, right, top] = [...random.array(2, -3, 0), ...random.array(2, 0.5, 3)];
  const box = [left, right, bottom, top, near, far];
  record('off-axis', box, new Matrix4().makePerspective(left, right, top, bottom, near, far));
  record('orthographic', box, new Matrix4().makeOrthographic(left, right, top, bottom, near, far));
}

function colors() {
  const hex = random.below(0x1000000);
  const { h, s, l } = new Color(hex).getHSL({}, SRGBColorSpace);
  record('color-hex', hex, new Color(hex), [h, s, l]);
  const hsl = [random.between(-2, 2), ...random.array(2, -0.1, 1.1)];
  record('color-hsl', hsl, new Color().setHSL(...hsl, SRGBColorSpace));
  const color = new Color(...random.array(3, 0, 1.2));
  record('color-srgb', color, color.clone().convertLinearToSRGB(), color.getHex());
}

/** Inputs that have many right answers, of which Trefoil picks the same one. */
function degenerateCases() {
  for (const from of [new Vector3(1, 0, 0), new Vector3(0, 1, 0), direction(), direction()]) {
    const to = from.clone().negate();
    const halfTurn = new Quaternion().setFromUnitVectors(from, to);
    record('quat-from', [from, to, 0], new Quaternion(), halfTurn);
  }
  for (const axis of [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)]) {
    for (const height of [2, -2, 0]) {
      const view = [axis.clone().multiplyScalar(height), new Vector3(), axis];
      record('look-along-up', view, new Matrix4().lookAt(...view));
    }
  }
  ORDERS.forEach((name, order) => {
    for (const pole of [Math.PI / 2, -Math.PI / 2]) {
      eulerAngles(random.array(3, -1.5, 1.5).with('XYZ'.indexOf(name[1]), pole), order);
    }
  });
}

comment(`three.js r${REVISION}; printed by math-algebra.mjs`);
for (let round = 0; round < 12; round++) {
  scalars();
  vectors();
  rotations();
  ORDERS.forEach((_, order) => eulerAngles(random.array(3, -7, 7), order));
  matrices();
  transforms();
  projections();
  colors();
}
degenerateCases();
