// Seeded forward playback by three.js r68's MorphAnimMesh, from its second pass on: in the first it
// blends from whichever frame it showed before. tests/animation/test_frame_oracle.c replays it.
import THREE from 'three-r68';

import { comment, Random, record } from './common.mjs';

const random = new Random(68);
const LABELS = ['stand', 'run', 'jump', 'wave'];

/** @param {number[]} lengths The frames of each label. */
function createMesh(lengths) {
  const geometry = new THREE.Geometry();
  geometry.morphTargets = lengths.flatMap((length, label) =>
    Array.from({ length }, (_, frame) => ({ name: `${LABELS[label]}${frame + 1}`, vertices: [] })),
  );
  const mesh = new THREE.MorphAnimMesh(geometry, new THREE.MeshBasicMaterial());
  mesh.parseAnimations();
  return mesh;
}

/** @param {any} mesh */
function start(mesh) {
  const choice = random.below(4);
  if (choice === 0) {
    record('defaults');
  } else if (choice === 1) {
    const first = random.below(mesh.length - 1);
    const last = first + 1 + random.below(mesh.length - 1 - first);
    mesh.setFrameRange(first, last);
    mesh.duration = 1000 * random.between(0.25, 3);
    record('range', first, last, mesh.duration / 1000);
  } else {
    const label = random.below(LABELS.length);
    const fps = 5 + random.below(26);
    mesh.playAnimation(LABELS[label], fps);
    record('play', label, fps);
  }
  record('playing', mesh.startKeyframe, mesh.endKeyframe, mesh.duration / 1000);
}

/**
 * Steps are shorter than a frame, as r68 blends from the last frame that it showed.
 * @param {any} mesh
 */
function run(mesh) {
  const frameTime = mesh.duration / mesh.length;
  mesh.updateAnimation(0);
  let skipped = 0;
  while (skipped <= mesh.duration) {
    const step = Math.floor(frameTime / 2);
    mesh.updateAnimation(step);
    skipped += step;
  }
  record('skip', skipped / 1000);
  for (let i = 0; i < 24; i++) {
    let step = 1 + random.below(Math.floor(frameTime) - 2);
    // Right on a frame, r68's rounding may pick the frame by one side and the weight by the other.
    const place = (mesh.time + step) / frameTime;
    step += Math.abs(place - Math.round(place)) < 1e-6 ? 0.5 : 0;
    mesh.updateAnimation(step);
    record('update', step / 1000, mesh.time / 1000, mesh.morphTargetInfluences);
  }
}

comment('three.js 0.68.87');
for (let i = 0; i < 16; i++) {
  const lengths = LABELS.map(() => 2 + random.below(5));
  record('mesh', lengths);
  const mesh = createMesh(lengths);
  start(mesh);
  run(mesh);
}
