// Builds a curve through a random walk, and a fine tube along it.
import { CatmullRomCurve3, TubeGeometry, Vector3 } from 'three';

import { scatterPoint } from './support/motion.mjs';
import { solidWork } from './support/solid.mjs';

const POINTS = 100;

export default function prepare() {
  const points = [new Vector3()];
  for (let i = 1; i < POINTS; i++) points.push(scatterPoint(i).add(points[i - 1]));
  return solidWork(() => new TubeGeometry(new CatmullRomCurve3(points), 10000, 0.05, 32));
}
