// Draws a cloud of coloured points, whose places and colours are all replaced for each frame.
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Points, PointsMaterial } from 'three';

import { scatterPoint } from './support/motion.mjs';
import { View } from './support/view.mjs';

const COUNT = 1000000;

function scatterCloud(cloud) {
  const position = new Float32Array(3 * COUNT);
  for (let i = 0; i < COUNT; i++) scatterPoint(cloud * COUNT + i).toArray(position, 3 * i);
  return { position, color: position.map((value) => (value + 1) / 2) };
}

export default function prepare() {
  const view = new View(0, 0, 3.5);
  const clouds = [0, 1].map(scatterCloud);
  const geometry = new BufferGeometry();
  for (const [name, values] of Object.entries(clouds[0])) {
    geometry.setAttribute(name, new BufferAttribute(values, 3).setUsage(DynamicDrawUsage));
  }
  const points = new Points(geometry, new PointsMaterial({ vertexColors: true, sizeAttenuation: false }));
  points.frustumCulled = false;
  view.scene.add(points);
  return {
    step(number) {
      // The arrays are swapped in, which spares three.js the copy that Trefoil makes.
      for (const [name, array] of Object.entries(clouds[number % clouds.length])) {
        Object.assign(geometry.attributes[name], { array, needsUpdate: true });
      }
      view.draw();
    },
    answer: () => ({ picture: view.picture() }),
  };
}
