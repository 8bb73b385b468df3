// Draws whole frames of a model that a panorama lights.
import { EquirectangularReflectionMapping } from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';

import { parseModel } from './support/models.mjs';
import { View } from './support/view.mjs';

export default async function prepare(read, modelPath, panoramaPath) {
  const view = new View(0, 0, 3, { width: 1024, height: 768, samples: 4 });
  view.scene.add((await parseModel(await read(modelPath))).scene);
  const address = URL.createObjectURL(new Blob([await read(panoramaPath)]));
  view.scene.environment = await new HDRLoader().loadAsync(address);
  view.scene.environment.mapping = EquirectangularReflectionMapping;
  return { step: () => view.draw(), answer: () => ({ picture: view.picture() }) };
}
