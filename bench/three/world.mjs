// Builds a level's Octree, or pushes capsules out of it. Both answer with those pushes.
import { Capsule } from 'three/addons/math/Capsule.js';
import { Octree } from 'three/addons/math/Octree.js';

import { parseModel } from './support/models.mjs';

const RADIUS = 0.35;
const HEIGHT = 1.7;

export default async function prepare(read, mode, levelPath, placesPath) {
  const { scene } = await parseModel(await read(levelPath));
  const feet = new Float32Array(await read(placesPath));
  const pushes = new Float32Array(feet.length);
  const capsule = new Capsule();
  capsule.radius = RADIUS;
  let octree;

  function build() {
    octree = null; // so that the last can be collected meanwhile
    octree = new Octree().fromGraphNode(scene);
  }

  function push() {
    for (let i = 0; i < feet.length; i += 3) {
      capsule.start.set(feet[i], feet[i + 1] + RADIUS, feet[i + 2]);
      capsule.end.set(feet[i], feet[i + 1] + HEIGHT - RADIUS, feet[i + 2]);
      const hit = octree.capsuleIntersect(capsule);
      if (hit) hit.normal.multiplyScalar(hit.depth).toArray(pushes, i);
    }
  }

  function answer() {
    push();
    return { pushes: [...pushes] };
  }

  if (mode === 'push') build();
  return { step: mode === 'build' ? build : push, answer };
}
