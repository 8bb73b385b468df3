// three.js's ShapeGeometry and ExtrudeGeometry, for tests/geometry/test_extrude_oracle.c.
import * as THREE from 'three';
import { Random, comment, record } from './common.mjs';
import { moments } from './moments.mjs';

const random = new Random(3);

/**
 * Draws a ring of lines and curves, and returns its start and, for each stroke, the number of its
 * points and those points.
 * @param {THREE.Path} path
 * @param {number} x
 * @param {number} radius
 * @param {number} turn 1 for anticlockwise, -1 for clockwise.
 */
function drawRing(path, x, radius, turn) {
  const strokes = 5 + random.below(4);
  /** @param {number} along */
  const point = (along) => {
    const angle = (turn * 2 * Math.PI * along) / strokes;
    const reach = radius * random.between(0.8, 1);
    const exact = [x + reach * Math.cos(angle), reach * Math.sin(angle)];
    return exact.map((value) => Math.round(value * 256) / 256);
  };
  const start = point(0);
  path.moveTo(start[0], start[1]);
  const numbers = [strokes - 1, ...start];
  for (let i = 0; i < strokes - 1; i++) {
    const degree = 1 + random.below(3);
    const points = Array.from({ length: degree }, (_, k) => point(i + (k + 1) / degree)).flat();
    [path.lineTo, path.quadraticCurveTo, path.bezierCurveTo][degree - 1].apply(path, points);
    numbers.push(degree, ...points);
  }
  return numbers;
}

/** One or two shapes, each with up to two holes; and the numbers that describe them. */
function drawShapes() {
  const shapes = Array.from({ length: 1 + random.below(2) }, () => new THREE.Shape());
  const numbers = shapes.map((shape, i) => {
    const turn = random.below(2) ? 1 : -1;
    shape.holes = Array.from({ length: random.below(3) }, () => new THREE.Path());
    return [
      shape.holes.length,
      drawRing(shape, 9 * i, 4, turn),
      shape.holes.map((hole, k) => drawRing(hole, 9 * i + (k ? 1 : -1), 0.75, -turn)),
    ];
  });
  return { shapes, numbers: [shapes.length, numbers] };
}

comment(`three.js r${THREE.REVISION}`);
record('default-shape', moments(new THREE.ShapeGeometry()));
record('default-extrude', moments(new THREE.ExtrudeGeometry()));

for (let i = 0; i < 8; i++) {
  const { shapes, numbers } = drawShapes();
  const curveSegments = 1 + random.below(8);
  record('shape', numbers, curveSegments, moments(new THREE.ShapeGeometry(shapes, curveSegments)));
}

for (let i = 0; i < 20; i++) {
  const { shapes, numbers } = drawShapes();
  const options = {
    curveSegments: 1 + random.below(4),
    steps: 1 + random.below(3),
    depth: random.between(0.25, 3),
    bevelEnabled: i % 4 > 0,
    bevelThickness: random.between(0.05, 0.5),
    bevelSize: random.between(0.01, 0.05),
    bevelOffset: random.between(-0.04, 0.02),
    bevelSegments: random.below(5),
  };
  const geometry = new THREE.ExtrudeGeometry(shapes, options);
  record('extrude', numbers, Object.values(options), moments(geometry));
}

for (const closed of [false, true, false, true]) {
  const { shapes, numbers } = drawShapes();
  const points = Array.from({ length: 5 }, () => new THREE.Vector3(...random.array(3, -60, 60)));
  const steps = 10 + random.below(30);
  const extrudePath = new THREE.CatmullRomCurve3(points, closed);
  const geometry = new THREE.ExtrudeGeometry(shapes, { curveSegments: 3, steps, extrudePath });
  record('along', numbers, steps, closed, points, moments(geometry));
}
