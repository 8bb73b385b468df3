// The lines of three.js's helpers. A record has a helper's inputs, then for each of its lines the
// two ends, each as a point in the world and a colour.
import * as THREE from 'three';

import { Random, comment, record } from './common.mjs';

const random = new Random(33);
const vector = (reach = 3) => new THREE.Vector3(...random.array(3, -reach, reach));
const color = () => new THREE.Color(...random.array(3, 0, 1));

function place(node) {
  node.position.copy(vector());
  node.quaternion.set(...random.unit(4));
  node.updateMatrixWorld();
  return [node.position, node.quaternion];
}

function endOf(node, index) {
  const { position, color: colors } = node.geometry.attributes;
  const point = new THREE.Vector3().fromBufferAttribute(position, index);
  const tint = node.material.vertexColors
    ? new THREE.Color().fromBufferAttribute(colors, index)
    : node.material.color;
  return [point.applyMatrix4(node.matrixWorld), tint];
}

// Pairs of elements. Those of a mesh are the edges of its triangles.
function pairsOf(node, count) {
  const all = Array.from({ length: count }, (_, i) => i);
  if (node.isMesh) {
    return all.map((i) => [i, i % 3 === 2 ? i - 2 : i + 1]);
  }
  return all.filter((i) => (node.isLineSegments ? i % 2 : i)).map((i) => [i - 1, i]);
}

function linesOf(helper) {
  const lines = [];
  helper.updateMatrixWorld(true);
  helper.traverse((node) => {
    if (node.geometry) {
      const { index, attributes } = node.geometry;
      for (const pair of pairsOf(node, (index ?? attributes.position).count)) {
        lines.push(pair.map((element) => endOf(node, index ? index.getX(element) : element)));
      }
    }
  });
  return lines;
}

// Each edge of a closed mesh is in two triangles.
function withoutRepeats(lines) {
  const keyOf = (line) =>
    line
      .map(([point]) => point.toArray().map((value) => Math.round(value * 1e3 + 0.123)))
      .sort()
      .join();
  return [...new Map(lines.map((line) => [keyOf(line), line])).values()];
}

comment(`three.js r${THREE.REVISION}`);
record('axes', 2.5, linesOf(new THREE.AxesHelper(2.5)));
for (const divisions of [1, 3, 4]) {
  const colors = [color(), color()];
  record('grid', 7, divisions, colors, linesOf(new THREE.GridHelper(7, divisions, ...colors)));
}

for (let round = 0; round < 2; round++) {
  const [origin, direction, tint] = [vector(), vector(), color()];
  const unit = direction.clone().normalize();
  const arrow = new THREE.ArrowHelper(unit, origin, direction.length(), tint);
  arrow.updateMatrixWorld(true);
  // The cone's first six vertices are its tip, and the next five its rim.
  const head = [0, 6, 7, 8, 9, 10].map((i) => endOf(arrow.cone, i)[0]);
  record('arrow', origin, direction, tint, head);

  const box = new THREE.Box3().setFromPoints([vector(), vector()]);
  record('box', box.min, box.max, tint, linesOf(new THREE.Box3Helper(box, tint)));

  const cube = new THREE.Mesh(new THREE.BoxGeometry());
  record('bounds', place(cube), tint, linesOf(new THREE.BoxHelper(cube, tint)));

  const camera = round
    ? new THREE.OrthographicCamera(-1, 2, 3, -0.5, 0.25, 40)
    : new THREE.PerspectiveCamera(60, 1.5, 0.25, 40);
  record('camera', round, place(camera), linesOf(new THREE.CameraHelper(camera)));

  const sun = new THREE.DirectionalLight(tint);
  place(sun.target);
  const aimed = [place(sun), tint, sun.target.position];
  record('directional', aimed, linesOf(new THREE.DirectionalLightHelper(sun, 0.5)));

  const spot = new THREE.SpotLight(tint, 1, round * 6, 0.5);
  place(spot.target);
  const cone = [place(spot), tint, spot.target.position, spot.distance];
  record('spot', cone, linesOf(new THREE.SpotLightHelper(spot)));

  const bulb = new THREE.PointLight(tint);
  bulb.position.copy(vector());
  const cage = withoutRepeats(linesOf(new THREE.PointLightHelper(bulb, 0.5)));
  record('point', bulb.position, bulb.quaternion, tint, cage);

  const sky = new THREE.HemisphereLight(tint, tint);
  sky.position.copy(vector());
  sky.updateMatrixWorld();
  const dome = withoutRepeats(linesOf(new THREE.HemisphereLightHelper(sky, 0.5)));
  record('hemisphere', sky.position, sky.quaternion, tint, dome);

  // A tree of eight nodes, of which the root and the fifth are not joints.
  const nodes = Array.from({ length: 8 }, (_, i) => (i % 4 ? new THREE.Bone() : new THREE.Group()));
  const links = nodes.slice(1).map((node, i) => {
    const parent = Math.max(i - random.below(2), 0);
    nodes[parent].add(node);
    return [parent, place(node)];
  });
  nodes[0].updateMatrixWorld(true);
  record('skeleton', links, linesOf(new THREE.SkeletonHelper(nodes[0])));
}
