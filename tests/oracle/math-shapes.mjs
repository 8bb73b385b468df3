// three.js on rays and shapes. Each record is the input, then the results.
import {
  Box3,
  Frustum,
  Line3,
  Matrix4,
  Plane,
  Quaternion,
  REVISION,
  Ray,
  Sphere,
  Triangle,
  Vector3,
} from 'three';

import { Random, comment, record } from './common.mjs';

const random = new Random(2);
const vector = (reach = 2) => new Vector3(...random.array(3, -reach, reach));
const box = () => new Box3().setFromPoints([vector(), vector()]);
const sphere = () => new Sphere(vector(), random.between(0.25, 2));
const plane = () => new Plane(new Vector3(...random.unit(3)), random.between(-2, 2));
const triangle = () => new Triangle(vector(), vector(), vector());
const segment = () => new Line3(vector(), vector());
const placement = () =>
  new Matrix4().compose(vector(), new Quaternion(...random.unit(4)), vector().addScalar(1 / 128));

/**
 * A shape's fields, in the order of Trefoil's struct.
 * @param {object} shape
 */
const fields = (shape) => Object.values(shape).filter((value) => typeof value !== 'boolean');

/**
 * A ray through the neighbourhood of a point, which is behind it a quarter of the time.
 * @param {Vector3} target
 */
function rayNear(target) {
  const origin = vector(3);
  const towards = vector(0.75).add(target).sub(origin).normalize();
  return new Ray(origin, random.below(4) ? towards : towards.negate());
}

/** @param {Vector3 | null} point */
const hit = (point) => (point ? [true, point] : [false]);

function rayHits() {
  const [ball, block, flat, face] = [sphere(), box(), plane(), triangle()];
  const out = new Vector3();
  let ray = rayNear(ball.center);
  record('ray-sphere', fields(ray), fields(ball), hit(ray.intersectSphere(ball, out)));
  record('ray-plane', fields(ray), fields(flat), hit(ray.intersectPlane(flat, out)));
  ray = rayNear(block.getCenter(out));
  record('ray-box', fields(ray), fields(block), hit(ray.intersectBox(block, out)));
  ray = rayNear(face.getMidpoint(out));
  const cull = random.below(2) === 1;
  const point = ray.intersectTriangle(face.a, face.b, face.c, cull, out);
  record('ray-triangle', fields(ray), fields(face), cull, hit(point));
}

function distances() {
  const [ray, point, first, second] = [rayNear(vector()), vector(), segment(), segment()];
  const pair = [new Vector3(), new Vector3()];
  const nearest = ray.closestPointToPoint(point, new Vector3());
  record('ray-point', fields(ray), point, ray.distanceToPoint(point), nearest);
  const toRay = Math.sqrt(ray.distanceSqToSegment(first.start, first.end, ...pair));
  record('ray-segment', fields(ray), fields(first), toRay, pair);
  record(
    'segment',
    [fields(first), fields(second), point],
    [Math.sqrt(first.distanceSqToLine3(second, ...pair)), pair],
    first.closestPointToPointParameter(point, true),
    first.closestPointToPoint(point, true, new Vector3()),
  );
}

function shapes() {
  const [face, point, block, ball] = [triangle(), vector(), box(), sphere()];
  const flat = face.getPlane(new Plane());
  record(
    'triangle',
    [fields(face), point],
    [face.getArea(), face.getNormal(new Vector3()), face.getBarycoord(point, new Vector3())],
    [face.closestPointToPoint(point, new Vector3()), fields(flat)],
    [flat.distanceToPoint(point), flat.projectPoint(point, new Vector3())],
  );
  record(
    'box',
    [fields(block), point],
    [block.getCenter(new Vector3()), block.getSize(new Vector3())],
    [fields(block.getBoundingSphere(new Sphere())), block.distanceToPoint(point)],
  );
  const [other, points] = [sphere(), [vector(), vector(), vector()]];
  record(
    'sphere',
    [fields(ball), fields(other), points],
    [fields(ball.clone().union(other)), fields(ball.clone().expandByPoint(points[0]))],
    [fields(new Sphere().setFromPoints(points)), ball.clampPoint(points[0], new Vector3())],
    ball.distanceToPoint(points[0]),
  );
}

function moves() {
  const m = placement();
  for (const [name, shape] of [
    ['move-ray', rayNear(vector())],
    ['move-box', box()],
    ['move-sphere', sphere()],
    ['move-plane', plane()],
  ]) {
    record(name, m, fields(shape), fields(shape.clone().applyMatrix4(m)));
  }
}

function overlaps() {
  const [block, ball, flat, face, block2, ball2] = [box, sphere, plane, triangle, box, sphere].map(
    (make) => make(),
  );
  record(
    'overlap',
    [block, block2, ball, ball2, flat, face].map(fields),
    [block.intersectsBox(block2), block.intersectsSphere(ball), block.intersectsPlane(flat)],
    [block.intersectsTriangle(face), ball.intersectsSphere(ball2), ball.intersectsPlane(flat)],
  );
}

function frustums() {
  const view = new Matrix4().makeRotationFromQuaternion(new Quaternion(...random.unit(4)));
  const m = new Matrix4().makePerspective(-0.5, 0.75, 0.5, -0.25, 1, 4);
  m.multiply(view.setPosition(0, 0, -random.between(1, 4)));
  const frustum = new Frustum().setFromProjectionMatrix(m);
  record('frustum', m, frustum.planes.map(fields));
  const probes = Array.from({ length: 4 }, () => {
    const [ball, block] = [sphere(), box()];
    const point = vector(1);
    return [
      [point, fields(ball), fields(block)],
      [frustum.containsPoint(point), frustum.intersectsSphere(ball), frustum.intersectsBox(block)],
    ];
  });
  record('cull', m, probes);
}

comment(`three.js r${REVISION}; printed by math-shapes.mjs`);
for (let round = 0; round < 10; round++) {
  distances();
  shapes();
  moves();
  frustums();
  for (let repeat = 0; repeat < 3; repeat++) {
    rayHits();
    overlaps();
  }
}
