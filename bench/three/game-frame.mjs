// Draws whole frames of a character that runs through a level, under a sun that casts shadows.
import { AnimationClip, AnimationMixer, DirectionalLight, HemisphereLight } from 'three';

import { meshesOf, parseModel } from './support/models.mjs';
import { View } from './support/view.mjs';

function createSun() {
  const sun = new DirectionalLight(0xffffff, 2.5);
  sun.position.set(20, 50, -25);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.05; // Against acne, which Trefoil avoids by itself.
  Object.assign(sun.shadow.camera, { near: 1, far: 120, left: -36, right: 36, bottom: -36, top: 36 });
  return sun;
}

export default async function prepare(read, levelPath, characterPath) {
  const view = new View(0, 0, 1, { width: 1280, height: 720, samples: 4 });
  view.renderer.shadowMap.enabled = true;
  Object.assign(view.camera, { fov: 70, near: 0.1, far: 1000 }).updateProjectionMatrix();

  const level = (await parseModel(await read(levelPath))).scene;
  const { scene: runner, animations } = await parseModel(await read(characterPath));
  runner.scale.setScalar(0.5);
  view.scene.add(level, runner, createSun(), new HemisphereLight(0xffffff, 0x807060, 1.5));
  for (const mesh of meshesOf(view.scene)) mesh.castShadow = mesh.receiveShadow = true;
  // The level stands still, so three.js need not compose its matrices again.
  level.updateMatrixWorld();
  level.traverse((node) => (node.matrixAutoUpdate = false));

  const mixer = new AnimationMixer(runner);
  mixer.clipAction(AnimationClip.findByName(animations, 'Running')).play();
  return {
    step(number) {
      const z = -19 + (number % 30) / 10;
      runner.position.set(-5, 0, z);
      view.camera.position.set(-5, 2.85, z - 5);
      view.camera.lookAt(-5, 0.85, z);
      mixer.update(1 / 60);
      view.draw();
    },
    answer: () => ({ picture: view.picture() }),
  };
}
