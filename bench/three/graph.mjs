// Moves nodes of a large tree, and updates its world matrices.
import { Object3D } from 'three';

import { createMover, scatterPoint } from './support/motion.mjs';

const NODES = 100000;
const CHILDREN = 4;
const FEW_LEAVES = 1000;
const LEAF_STRIDE = 75;

function growTree() {
  const nodes = [];
  for (let i = 0; i < NODES; i++) {
    const node = new Object3D();
    node.position.copy(scatterPoint(i));
    node.quaternion.setFromAxisAngle(scatterPoint(NODES + i).normalize(), 1);
    node.scale.set(1.1, 0.9, 1);
    if (i > 0) nodes[Math.floor((i - 1) / CHILDREN)].add(node);
    nodes.push(node);
  }
  return nodes;
}

/** With `by-hand` the program updates just the leaves that it has moved. */
export default function prepare(read, /** @type {'all' | 'sparse' | 'by-hand'} */ mode) {
  const nodes = growTree();
  const fromEnd = (length, stride) => Array.from({ length }, (_, i) => nodes[NODES - 1 - i * stride]);
  const moving = mode === 'all' ? nodes : fromEnd(FEW_LEAVES, LEAF_STRIDE);
  const updated = mode === 'by-hand' ? moving : [nodes[0]];
  const move = createMover(moving);
  nodes[0].updateMatrixWorld();
  return {
    step(number) {
      move(number);
      for (const node of updated) node.updateMatrixWorld();
    },
    answer() {
      const stride = LEAF_STRIDE / 3;
      return { matrices: fromEnd(NODES / stride, stride).flatMap((node) => node.matrixWorld.elements) };
    },
  };
}
