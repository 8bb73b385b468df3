// Places and movements, the same as in trefoil/support/motion.h.
import { Vector3 } from 'three';

/** A number from 0 to 1 that looks random, and is exact in a float. */
export function scatter(seed) {
  let bits = Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 8) / 2 ** 24;
}

/** A point in the cube of side 2 about the origin. */
export function scatterPoint(seed) {
  return new Vector3(...[0, 1, 2].map((axis) => 2 * scatter(3 * seed + axis) - 1));
}

/** Returns the function that moves each of `nodes` from where it is now to its place at a step. */
export function createMover(nodes) {
  const rests = Float64Array.from(nodes.flatMap((node) => node.position.toArray()));
  return (step) => {
    const { x, y, z } = scatterPoint(step + 1000000);
    for (let i = 0; i < nodes.length; i++) {
      nodes[i].position.set(rests[3 * i] + x, rests[3 * i + 1] + y, rests[3 * i + 2] + z);
    }
  };
}
