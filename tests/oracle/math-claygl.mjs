// ClayGL's answers, in the records of math-algebra.mjs and math-shapes.mjs.
import { createRequire } from 'node:module';

import { Random, comment, record } from './common.mjs';

const clay = createRequire(import.meta.url)('claygl');
const { BoundingBox, Matrix3, Matrix4, Plane, Quaternion, Ray, Vector3, Vector4 } = clay;

const ORDERS = ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY'];

const random = new Random(3);
const vector = (reach = 2) => new Vector3(...random.array(3, -reach, reach));
const direction = () => new Vector3(...random.unit(3));
const rotation = () => new Quaternion(...random.unit(4));
const signedSize = () => random.between(0.25, 3) * (random.below(2) ? 1 : -1);

/**
 * @param {any} Type Matrix3 or Matrix4.
 * @param {number} count
 */
function matrix(Type, count) {
  const m = new Type();
  m.setArray(random.array(count, -2, 2));
  return m;
}

function box() {
  const [a, b] = [vector(), vector()];
  return new BoundingBox(a.clone().min(b), a.clone().max(b));
}

/** @param {any} target */
function rayNear(target) {
  const origin = vector(3);
  const towards = vector(0.75).add(target).sub(origin).normalize();
  return new Ray(origin, random.below(4) ? towards : towards.negate());
}

/** @param {any} point */
const hit = (point) => (point ? [true, point] : [false]);

function rotations() {
  const [u, v, t] = [vector(), vector(), random.between(0, 1)];
  record(
    'vec3',
    [u, v, t],
    [u.dot(v), u.dist(v), new Vector3().cross(u, v), u.clone().normalize()],
    new Vector3().lerp(u, v, t),
  );
  const [a, b] = [rotation(), rotation()];
  record(
    'quat',
    [a, b, v, t],
    [a.clone().multiply(b), a.clone().invert(), v.clone().transformQuat(a)],
    new Quaternion().slerp(a, b, t),
  );
  const [from, to, angle] = [direction(), direction(), random.between(-7, 7)];
  record(
    'quat-from',
    [from, to, angle],
    [new Quaternion().setAxisAngle(from, angle), new Quaternion().rotationTo(from, to)],
  );
  ORDERS.forEach((name, order) => {
    const [angles, quaternion] = [vector(7), new Quaternion()];
    Quaternion.fromEuler(quaternion, angles, name);
    const recovered = Vector3.eulerFromQuat(new Vector3(), quaternion, name);
    record('euler', order, angles, quaternion, recovered);
  });
}

function matrices() {
  const [a, b] = [matrix(Matrix4, 16), matrix(Matrix4, 16)];
  const v = new Vector4(...random.array(4, -3, 3));
  record(
    'mat4',
    [a, b, v],
    [a.clone().multiply(b), a.determinant(), a.clone().invert()],
    [v.clone().transformMat4(a), new Vector3(v.x, v.y, v.z).transformMat4(a)],
  );
  const [c, d] = [matrix(Matrix3, 9), matrix(Matrix3, 9)];
  record('mat3', [c, d], [c.clone().multiply(d), c.determinant(), c.clone().invert()]);
}

function transforms() {
  const [position, turn] = [vector(), rotation()];
  const scale = new Vector3(signedSize(), signedSize(), signedSize());
  const composed = new Matrix4().fromRotationTranslation(turn, position).scale(scale);
  const split = [new Vector3(), new Quaternion(), new Vector3()];
  composed.decomposeMatrix(...split.toReversed());
  record('compose', [position, turn, scale], composed, split);

  // ClayGL gives the view matrix, which is the inverse of the eye's placement.
  const view = [vector(), vector(), direction()];
  const placement = new Matrix4().lookAt(...view).invert();
  record('look-at', view, placement.toArray().slice(0, 12), [0, 0, 0, 1]);

  const block = box();
  const moved = block.clone();
  moved.applyTransform(composed);
  record('move-box', composed, [block.min, block.max], [moved.min, moved.max]);
  const ray = rayNear(vector());
  const movedRay = ray.clone();
  movedRay.applyTransform(composed);
  record('move-ray', composed, [ray.origin, ray.direction], [movedRay.origin, movedRay.direction]);
}

function projections() {
  const depth = [random.between(0.01, 2), random.between(5, 2000)];
  const lens = [random.between(0.25, 2.5), random.between(0.5, 2), ...depth];
  record('perspective', lens, new Matrix4().perspective(...lens));
  const [left, bottom, right, top] = [...random.array(2, -3, 0), ...random.array(2, 0.5, 3)];
  const extents = [left, right, bottom, top, ...depth];
  record('off-axis', extents, new Matrix4().frustum(...extents));
  record('orthographic', extents, new Matrix4().ortho(...extents));
}

function rayHits() {
  const [center, radius, block] = [vector(), random.between(0.25, 2), box()];
  let ray = rayNear(center);
  const line = () => [ray.origin, ray.direction];
  record('ray-sphere', line(), center, radius, hit(ray.intersectSphere(center, radius)));

  // ClayGL's plane has the opposite constant, and it is met by the whole line.
  const plane = new Plane(direction(), random.between(-2, 2));
  record('line-plane', line(), plane.normal, -plane.distance, hit(ray.intersectPlane(plane)));

  ray = rayNear(new Vector3().lerp(block.min, block.max, 0.5));
  record('ray-box', line(), block.min, block.max, hit(ray.intersectBoundingBox(block)));
  const [a, b, c] = [vector(), vector(), vector()];
  ray = rayNear(a.clone().add(b).add(c).scale(1 / 3));
  record('ray-triangle', line(), [a, b, c], false, hit(ray.intersectTriangle(a, b, c, false)));
}

comment(`ClayGL ${clay.version}; printed by math-claygl.mjs`);
for (let round = 0; round < 12; round++) {
  rotations();
  matrices();
  transforms();
  projections();
  rayHits();
  rayHits();
}
