// ClayGL's answers for setting matrices on nodes and cameras, in scene-three.mjs's manner.
import { createRequire } from 'node:module';

import { Random, comment, record } from './common.mjs';

const clay = createRequire(import.meta.url)('claygl');
const { Matrix4, Node, Quaternion, Vector2, Vector3 } = clay;

const random = new Random(22);
const vector = () => new Vector3(...random.array(3, -2, 2));
const rotation = () => new Quaternion(...random.unit(4));
const rigid = () => new Matrix4().fromRotationTranslation(rotation(), vector());

// Scales are uniform, since ClayGL drops shear at its next update.
function similarity() {
  const size = random.between(0.75, 1.25);
  return rigid().scale(new Vector3(size, size, size));
}

const nodes = Array.from({ length: 8 }, () => new Node());
const root = new Node();

// Each changes a node, and returns its arguments.
const edits = {
  position: (node) => node.position.copy(vector()).array,
  rotation: (node) => node.rotation.copy(rotation()).array,
  matrix(node) {
    const matrix = similarity();
    node.setLocalTransform(matrix);
    return matrix.array;
  },
  world_matrix(node) {
    const matrix = similarity();
    node.setWorldTransform(matrix);
    return matrix.array;
  },
  add(node) {
    const index = random.below(nodes.length);
    const cycle = node === nodes[index] || node.isAncestor(nodes[index]);
    if (!cycle) {
      nodes[index].add(node);
    }
    return [index, cycle];
  },
};

comment(`ClayGL ${clay.version}`);
nodes.forEach((node) => root.add(node));
const names = Object.keys(edits);
for (let step = 0; step < 80; step++) {
  const [name, index] = [names[random.below(names.length)], random.below(nodes.length)];
  record(name, index, edits[name](nodes[index]));
  root.update(true);
  const other = random.below(nodes.length);
  record('parts', index, nodes[index].position.array, nodes[index].scale.array);
  record('world', other, nodes[other].worldTransform.array);
}

for (let round = 0; round < 8; round++) {
  const depth = () => [random.between(0.5, 2), random.between(10, 50)];
  const lens = new clay.camera.Perspective();
  const [fov, aspect] = [random.between(0.3, 2), random.between(0.5, 2)];
  lens.setProjectionMatrix(new Matrix4().perspective(fov, aspect, ...depth()));
  record('recover_perspective', lens.projectionMatrix.array, (lens.fov * Math.PI) / 180,
    lens.aspect, lens.near, lens.far, lens.invProjectionMatrix.array);

  const view = rigid();
  const ndc = new Vector2(...random.array(2, -1, 1));
  lens.setViewMatrix(view);
  record('view_matrix', view.array, lens.position.array, ndc.array, lens.castRay(ndc).direction.array);

  const box = new clay.camera.Orthographic();
  const span = () => [random.between(-4, -1), random.between(0, 4)];
  box.setProjectionMatrix(new Matrix4().ortho(...span(), ...span(), ...depth()));
  record('recover_box', box.projectionMatrix.array, box.left, box.right, box.bottom, box.top,
    box.near, box.far, box.invProjectionMatrix.array);
}
