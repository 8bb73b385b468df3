// three.js's answers for random edits of a tree, for cameras, for skinned meshes and for defaults.
import * as THREE from 'three';

import { Random, comment, record } from './common.mjs';

const ORDERS = ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY'];

const random = new Random(21);
const vector = (reach = 2) => new THREE.Vector3(...random.array(3, -reach, reach));
const rotation = () => new THREE.Quaternion(...random.unit(4));

// Even numbers are groups and odd ones cameras. Scales are uniform, as attach() and lookAt() need.
const nodes = Array.from({ length: 8 }, (_, i) => (i % 2 ? new THREE.Camera() : new THREE.Group()));

function reparent(node, method) {
  const index = random.below(nodes.length);
  let cycle = false;
  node.traverse((each) => (cycle ||= each === nodes[index]));
  if (!cycle) {
    nodes[index][method](node);
  }
  return [index, cycle];
}

// Each changes a node, and returns its arguments.
const edits = {
  position: (node) => node.position.copy(vector()),
  rotation: (node) => node.quaternion.copy(rotation()),
  scale: (node) => node.scale.setScalar(random.between(0.75, 1.25)),
  add: (node) => reparent(node, 'add'),
  attach: (node) => reparent(node, 'attach'),
  euler(node) {
    const [angles, order] = [vector(7), random.below(6)];
    node.rotation.set(...angles, ORDERS[order]);
    return [angles, order];
  },
  translate(node) {
    const offset = vector();
    node.translateX(offset.x).translateY(offset.y).translateZ(offset.z);
    return offset;
  },
  rotate(node) {
    const [axis, angle] = [vector(), random.between(-7, 7)];
    node.rotateOnAxis(axis.clone().normalize(), angle);
    return [axis, angle];
  },
  look_at(node) {
    const target = vector(9);
    node.up.copy(vector());
    node.lookAt(target);
    return [node.up, target];
  },
};

function recordPlace(index) {
  const node = nodes[index];
  const point = vector();
  node.updateWorldMatrix(true, false);
  const world = node.matrixWorld.clone();
  const direction = node.getWorldDirection(new THREE.Vector3());
  record('world', index, world);
  record('space', index, point, node.worldToLocal(point.clone()), direction);
}

function recordCamera(camera) {
  camera.zoom = random.between(0.5, 3);
  camera.position.copy(vector());
  camera.quaternion.copy(rotation());
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  const lens = camera.isPerspectiveCamera
    ? ['perspective', THREE.MathUtils.degToRad(camera.fov), camera.aspect]
    : ['orthographic', camera.left, camera.right, camera.bottom, camera.top];
  record(...lens, camera.near, camera.far, camera.zoom, camera.position, camera.quaternion);
  record('matrices', camera.projectionMatrix, camera.matrixWorldInverse);

  const ndc = vector(0.9);
  const caster = new THREE.Raycaster();
  caster.setFromCamera(ndc, camera);
  record('view', ndc, ndc.clone().unproject(camera), caster.ray.origin, caster.ray.direction);
  const clip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const { planes } = new THREE.Frustum().setFromProjectionMatrix(clip);
  record('frustum', ...planes.map((plane) => [plane.normal, plane.constant]));
}

/** Gives a node a random place with an uneven scale, and returns it. */
function scatter(node) {
  node.position.copy(vector());
  node.quaternion.copy(rotation());
  node.scale.set(...random.array(3, 0.75, 1.5));
  return [node.position.clone(), node.quaternion.clone(), node.scale.clone()];
}

// One morphed vertex on a chain of three bones, which are bound in one pose and put in another.
function recordSkinning(detached) {
  const attribute = (values) => new THREE.Float32BufferAttribute(values, values.length);
  const [position, offset] = [vector(), vector()];
  const weights = random.array(2, 0, 0.5);
  weights.push(1 - weights[0] - weights[1], 0);
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', attribute([...position]))
    .setAttribute('skinIndex', attribute([2, 0, 1, 0]))
    .setAttribute('skinWeight', attribute(weights));
  geometry.morphAttributes.position = [attribute([...offset])];
  geometry.morphTargetsRelative = true;

  const mesh = new THREE.SkinnedMesh(geometry);
  mesh.morphTargetInfluences[0] = random.between(-1, 1);
  mesh.bindMode = detached ? THREE.DetachedBindMode : THREE.AttachedBindMode;
  const bones = [new THREE.Bone(), new THREE.Bone(), new THREE.Bone()];
  bones[0].add(bones[1].add(bones[2]));
  const pose = () => {
    const places = [mesh, ...bones].map(scatter);
    [mesh, bones[0]].forEach((root) => root.updateMatrixWorld());
    return places;
  };
  const bound = pose();
  mesh.bind(new THREE.Skeleton(bones));
  const posed = pose();
  const result = mesh.localToWorld(mesh.getVertexPosition(0, new THREE.Vector3()));
  const influence = mesh.morphTargetInfluences[0];
  record('skinning', detached, position, weights, offset, influence, bound, posed, result);
}

function recordDefaults() {
  const camera = new THREE.PerspectiveCamera();
  record('default_camera', camera.projectionMatrix, new THREE.OrthographicCamera().projectionMatrix);
  const spot = new THREE.SpotLight();
  record('default_spot', spot.position, spot.color, spot.intensity, spot.distance, spot.decay,
    spot.angle, spot.penumbra);
  const [phong, standard] = [new THREE.MeshPhongMaterial(), new THREE.MeshStandardMaterial()];
  record('default_material', phong.color, phong.opacity, phong.emissive, phong.specular,
    phong.shininess, standard.roughness, standard.metalness, standard.normalScale);
  const fog = new THREE.Fog();
  record('default_fog', fog.near, fog.far, new THREE.FogExp2().density);
}

comment(`three.js r${THREE.REVISION}`);
const names = Object.keys(edits);
for (let step = 0; step < 150; step++) {
  const [name, index] = [names[random.below(names.length)], random.below(nodes.length)];
  record(name, index, edits[name](nodes[index]));
  const subtree = [];
  nodes[index].traverse((each) => subtree.push(each));
  recordPlace(nodes.indexOf(subtree[random.below(subtree.length)]));
}
for (let round = 0; round < 8; round++) {
  const depth = () => [random.between(0.5, 2), random.between(10, 50)];
  const [low, high] = [() => random.between(-4, -1), () => random.between(0, 4)];
  const [fov, aspect] = [random.between(20, 120), random.between(0.5, 2)];
  recordCamera(new THREE.PerspectiveCamera(fov, aspect, ...depth()));
  recordCamera(new THREE.OrthographicCamera(low(), high(), high(), low(), ...depth()));
  recordSkinning(round % 2 === 1);
}
recordDefaults();
