// Animates and draws whole frames of a crowd.
import { AmbientLight, DirectionalLight } from 'three';

import { createHerd } from './support/herd.mjs';
import { parseModel } from './support/models.mjs';
import { View } from './support/view.mjs';

const CLONES = 200;

export default async function prepare(read, path) {
  const view = new View(600, 1300, 1500);
  const sun = new DirectionalLight(0xffffff, 2);
  sun.position.set(1, 2, 3);
  view.scene.add(sun, new AmbientLight());
  const advance = createHerd(view.scene, await parseModel(await read(path)), CLONES, 80);
  return {
    step() {
      advance();
      view.draw();
    },
    answer: () => ({ picture: view.picture() }),
  };
}
