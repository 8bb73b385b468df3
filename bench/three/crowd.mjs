// Animates a crowd as far as the CPU takes it: mixers, world matrices and joint palettes.
import { Group } from 'three';

import { createHerd } from './support/herd.mjs';
import { meshesOf, parseModel } from './support/models.mjs';

const CLONES = 1000;

export default async function prepare(read, path) {
  const root = new Group();
  const advance = createHerd(root, await parseModel(await read(path)), CLONES, 1);
  const skeletons = meshesOf(root).flatMap((mesh) => mesh.skeleton ?? []);
  return {
    step() {
      advance();
      root.updateMatrixWorld();
      for (const skeleton of skeletons) skeleton.update();
    },
    answer: () => ({
      palettes: skeletons.flatMap((skeleton, i) => (i % 7 === 0 ? [...skeleton.boneMatrices] : [])),
    }),
  };
}
