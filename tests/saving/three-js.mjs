// What three.js makes of a saved file. With no browser, pictures are not decoded.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const LAYERS = ['clearcoat', 'sheen', 'transmission'];

globalThis.self = globalThis;
globalThis.HTMLImageElement = class {};
THREE.ImageLoader.prototype.load = (url, onLoad) => {
  const image = new HTMLImageElement();
  queueMicrotask(() => onLoad?.(image));
  return image;
};

async function parse(bytes, extension) {
  if (extension === 'json') {
    return new THREE.ObjectLoader().parseAsync(JSON.parse(bytes.toString()));
  }
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
  return Object.assign(scene, { animations });
}

/** A map or layer that a material's class lacks breaks its shader, or the whole frame. */
function findStraySettings(root) {
  const found = new Set();
  root.traverse((object) => {
    for (const material of [object.material ?? []].flat()) {
      const plain = new material.constructor();
      Object.entries(material)
        .filter(([key, value]) => (value?.isTexture || LAYERS.includes(key)) && !(key in plain))
        .forEach(([key]) => found.add(`a ${material.type} has a ${key}`));
    }
  });
  return found;
}

async function load(bytes, extension) {
  const complaints = [];
  const { warn, error } = console;
  console.warn = console.error = (...words) => complaints.push(words.join(' '));
  try {
    return { root: await parse(bytes, extension), complaints };
  } finally {
    Object.assign(console, { warn, error });
  }
}

function pose(root, time) {
  let owner;
  root.traverse((object) => {
    owner ??= object.animations.length > 0 ? object : undefined;
    // As Trefoil measures them, and as they are seen from close by.
    object.levels?.slice(1).forEach((level) => (level.object.visible = false));
  });
  const { warn } = console;
  console.warn = () => {}; // a clip may have tracks for nodes of other models
  const mixer = new THREE.AnimationMixer(owner);
  if (owner) mixer.clipAction(owner.animations[0]).play();
  mixer.update(time);
  console.warn = warn;
  root.updateMatrixWorld(true);
}

/** The vertex at each corner of the triangles that a mesh draws. */
function drawnCorners({ geometry, material }) {
  const { index, attributes, groups, userData } = geometry;
  const [first, most] = userData.trefoil?.drawRange ?? [0, Infinity]; // which ObjectLoader lacks
  const end = Math.min((index ?? attributes.position).count, first + most);
  const parts = Array.isArray(material) ? groups : [{ start: 0, count: Infinity, materialIndex: 0 }];
  return parts
    .filter((part) => [material].flat()[part.materialIndex]?.visible)
    .flatMap((part) => {
      const start = Math.max(part.start, first);
      const length = 3 * Math.floor((Math.min(part.start + part.count, end) - start) / 3);
      return Array.from({ length }, (_, i) => index?.getX(start + i) ?? start + i);
    });
}

function placesOf(mesh) {
  return mesh.isInstancedMesh
    ? Array.from({ length: mesh.count }, (_, i) => mesh.getMatrixAt(i, new THREE.Matrix4()).premultiply(mesh.matrixWorld))
    : [mesh.matrixWorld];
}

/** Its complaints on loading, and the count and bounds of the triangles at a time of the first clip. */
export async function measure(bytes, extension, time) {
  const { root, complaints } = await load(bytes, extension);
  complaints.push(...findStraySettings(root));
  pose(root, time);
  const box = new THREE.Box3();
  const point = new THREE.Vector3();
  let triangles = 0;
  root.traverseVisible((mesh) => {
    if (!mesh.isMesh) return;
    const corners = drawnCorners(mesh);
    for (const place of placesOf(mesh)) {
      triangles += corners.length / 3;
      new Set(corners).forEach((i) => box.expandByPoint(mesh.getVertexPosition(i, point).applyMatrix4(place)));
    }
  });
  return { complaints, triangles, bounds: [...box.min, ...box.max] };
}
