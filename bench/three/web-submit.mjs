// Moves every mesh of a scene and submits a frame, which the GPU process then draws untimed.
import { meshesOf, parseModel } from './support/models.mjs';
import { createMover } from './support/motion.mjs';
import { View } from './support/view.mjs';

export default async function prepare(read, path) {
  const view = new View(0, 0, 60);
  view.scene.add((await parseModel(await read(path))).scene);
  const move = createMover(meshesOf(view.scene));
  return {
    step(number) {
      move(number);
      view.submit();
    },
    settle: () => view.finish(),
    answer: () => ({ picture: view.picture() }),
  };
}
