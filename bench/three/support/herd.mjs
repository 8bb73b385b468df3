// Animated clones on a grid, the same as in trefoil/support/herd.c.
import { AnimationClip, AnimationMixer } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

import { scatter } from './motion.mjs';

const COLUMNS = 20;

function play(mixer, clip, weight, phase) {
  mixer.clipAction(clip).setEffectiveWeight(weight).play().time = phase * clip.duration;
}

/**
 * Adds clones of a loaded model to `parent`, each blending Walk and Run at its own phase.
 * Returns the function that poses them a sixtieth of a second later.
 */
export function createHerd(parent, { scene, animations }, count, spacing) {
  const [walk, run] = ['Walk', 'Run'].map((name) => AnimationClip.findByName(animations, name));
  const mixers = Array.from({ length: count }, (_, i) => {
    const member = clone(scene);
    const [column, row] = [(i % COLUMNS) - COLUMNS / 2, Math.floor(i / COLUMNS) - count / COLUMNS / 2];
    member.position.set(column * spacing, 0, row * spacing * 2);
    parent.add(member);
    const mixer = new AnimationMixer(member);
    const running = 0.25 + scatter(count + i) / 2;
    play(mixer, walk, 1 - running, scatter(i));
    play(mixer, run, running, scatter(i));
    return mixer;
  });
  return () => {
    for (const mixer of mixers) mixer.update(1 / 60);
  };
}
