// Moves every mesh of a scene and submits a frame, whose draws never reach the rasteriser.
import { meshesOf, parseModel } from './support/models.mjs';
import { createMover } from './support/motion.mjs';
import { View } from './support/view.mjs';

export default async function prepare(read, path) {
  const view = new View(0, 0, 60);
  view.scene.add((await parseModel(await read(path))).scene);
  const move = createMover(meshesOf(view.scene));

  let triangles = 0;
  const count = (mode, corners, instances) => {
    if (mode === view.gl.TRIANGLES) triangles += (corners / 3) * instances;
  };
  const stubs = {
    drawArrays: (mode, first, corners) => count(mode, corners, 1),
    drawArraysInstanced: (mode, first, corners, instances) => count(mode, corners, instances),
    drawElements: (mode, corners) => count(mode, corners, 1),
    drawElementsInstanced: (mode, corners, type, offset, instances) => count(mode, corners, instances),
    clear() {},
  };
  Object.assign(view.gl, stubs);

  return {
    step(number) {
      triangles = 0;
      move(number);
      view.submit();
    },
    settle: () => view.finish(),
    answer() {
      for (const name of Object.keys(stubs)) delete view.gl[name];
      view.draw();
      return { triangles: [triangles], picture: view.picture() };
    },
  };
}
