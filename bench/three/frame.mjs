// Draws whole frames of a still scene.
import { parseModel } from './support/models.mjs';
import { View } from './support/view.mjs';

export default async function prepare(read, path) {
  const view = new View(0, 0, 60);
  view.scene.add((await parseModel(await read(path))).scene);
  // Nothing moves, so three.js need not visit the matrices again.
  view.scene.updateMatrixWorld();
  view.scene.matrixWorldAutoUpdate = false;
  return { step: () => view.draw(), answer: () => ({ picture: view.picture() }) };
}
