// The levels that three.js's LOD shows as a camera wanders. A record has the number of levels, the
// distance and hysteresis of each, then for each frame the camera's distance, zoom and the level
// shown, by the order in which they were added.
import * as THREE from 'three';

import { Random, comment, record } from './common.mjs';

const random = new Random(9);

comment(`three.js r${THREE.REVISION}`);
for (let round = 0; round < 12; round++) {
  const ranges = Array.from({ length: 1 + (round % 4) }, () => [
    4 * random.below(5),
    random.below(4) / 8,
  ]);
  const lod = new THREE.LOD();
  const levels = ranges.map(() => new THREE.Group());
  levels.forEach((level, i) => lod.addLevel(level, ...ranges[i]));

  const camera = new THREE.OrthographicCamera();
  const frames = Array.from({ length: 24 }, () => {
    const distance = 1 + random.below(36) / 2;
    camera.zoom = 1 + random.below(2);
    camera.position.z = distance * camera.zoom;
    camera.updateMatrixWorld();
    lod.update(camera);
    return [camera.position.z, camera.zoom, levels.findIndex((level) => level.visible)];
  });
  record('walk', ranges.length, ranges, frames);
}
