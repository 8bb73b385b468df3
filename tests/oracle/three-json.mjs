// A scene as three.js saves it, and where three.js puts everything once it has loaded that again.
import * as THREE from 'three';
import { Random, comment, record } from './common.mjs';

const random = new Random(4);
Math.random = () => random.below(2 ** 32) / 2 ** 32; // uuids come from it

const v2 = (x, y) => new THREE.Vector2(x, y);
const v3 = (x, y, z) => new THREE.Vector3(x, y, z);
const material = new THREE.MeshBasicMaterial();
const scene = new THREE.Scene();

/** Adds an object at a random place. */
function add(object, name = '', parent = scene) {
  object.name = name;
  object.position.fromArray(random.array(3, -2, 2));
  object.quaternion.fromArray(random.unit(4));
  object.scale.fromArray(random.array(3, 0.5, 1.5));
  parent.add(object);
  return object;
}

const mesh = (geometry) => new THREE.Mesh(geometry, material);

function addGenerators() {
  const shape = new THREE.Shape()
    .lineTo(3, 0)
    .quadraticCurveTo(4, 1, 3, 2)
    .bezierCurveTo(2, 3, 1.5, 2, 1, 2.5)
    .splineThru([v2(0, 2), v2(-0.5, 1)]);
  shape.holes.push(new THREE.Path().absellipse(1.5, 1, 0.6, 0.3, 0.5, 5, false, 0.4));
  const points = [v3(0, 0, 0), v3(1, 2, 0), v3(3, 2.5, 1), v3(4, 0, 3)];
  const geometries = [
    new THREE.BoxGeometry(1, 2, 3, 2, 3.5, 4),
    new THREE.CapsuleGeometry(0.5, 2, 2, 5, 3),
    new THREE.CircleGeometry(2, 5, 1, 4),
    new THREE.ConeGeometry(2, 3, 5, 2, true, 1, 4),
    new THREE.CylinderGeometry(0.5, 2, 3, 5, 2, false, 1, 4),
    new THREE.DodecahedronGeometry(2, 1),
    new THREE.IcosahedronGeometry(2, 1),
    new THREE.OctahedronGeometry(2, 1),
    new THREE.TetrahedronGeometry(2, 1),
    new THREE.PolyhedronGeometry([1, 0, 0, 0, 1, 0, 0, 1, 1], [0, 1, 2], 2, 1),
    new THREE.LatheGeometry([v2(1, 0), v2(2, 1), v2(0.5, 3)], 5, 1, 4),
    new THREE.PlaneGeometry(2, 3, 4, 5),
    new THREE.RingGeometry(1, 2, 5, 2, 1, 4),
    new THREE.SphereGeometry(2, 5, 4, 1, 4, 0.5, 2),
    new THREE.TorusGeometry(2, 0.5, 4, 5, 3, 1, 4),
    new THREE.TorusKnotGeometry(2, 0.25, 30, 4, 3, 2),
    new THREE.TubeGeometry(new THREE.CatmullRomCurve3(points, true, 'catmullrom', 0.8), 20, 0.25, 4, true),
    new THREE.TubeGeometry(new THREE.CatmullRomCurve3(points, false, 'chordal'), 9, 0.25, 3),
    new THREE.TubeGeometry(new THREE.CubicBezierCurve3(...points), 9, 0.25, 3),
    new THREE.ShapeGeometry(shape, 3),
    new THREE.ExtrudeGeometry(shape, { curveSegments: 3, depth: 2, bevelThickness: 0.15, bevelSegments: 2 }),
    new THREE.ExtrudeGeometry(shape, { steps: 4, extrudePath: new THREE.QuadraticBezierCurve3(...points) }),
  ];
  geometries.forEach((geometry) => add(mesh(geometry)));
}

function addCameras() {
  const lens = { zoom: 1.5, filmOffset: 3, filmGauge: 24 };
  add(Object.assign(new THREE.PerspectiveCamera(40, 0.75, 0.5, 90), lens));
  add(Object.assign(new THREE.PerspectiveCamera(60, 2, 1, 50), lens)).setViewOffset(8, 4, 1, 2, 3, 1);
  add(Object.assign(new THREE.OrthographicCamera(-1, 3, 2, -4, 0, 9), { zoom: 2 })).setViewOffset(8, 4, 1, 2, 3, 1);
}

function addMatrices() {
  const fixed = add(new THREE.Group());
  fixed.matrixAutoUpdate = false;
  fixed.matrix.makeShear(0.5, 0, 0, 0.25, 0, 0).setPosition(1, 2, 3);
  add(new THREE.Object3D(), '', fixed).scale.y = -2;
  add(new THREE.Object3D()).pivot = v3(1, 2, 3);
  const crowd = add(new THREE.InstancedMesh(new THREE.PlaneGeometry(), material, 3));
  for (let i = 0; i < crowd.count; i++) {
    crowd.setMatrixAt(i, new THREE.Matrix4().makeScale(i + 1, 1, 1).setPosition(0, i, 0));
  }
}

/** A triangle whose positions are normalised shorts, interleaved with others. */
function packedTriangle() {
  const buffer = new THREE.InterleavedBuffer(new Int16Array(random.array(12, -30000, 30000)), 4);
  return new THREE.BufferGeometry().setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 1, true));
}

function addMorphs(name, relative) {
  const geometry = packedTriangle();
  geometry.morphTargetsRelative = relative;
  geometry.morphAttributes.position = ['smile', 'frown'].map((target) =>
    Object.assign(new THREE.Float32BufferAttribute(random.array(9, -1, 1), 3), { name: target }),
  );
  add(mesh(geometry), name).morphTargetInfluences = [0.25, 0.5];
}

function addLimb(name, bindMode) {
  const geometry = packedTriangle()
    .setAttribute('skinIndex', new THREE.Uint8BufferAttribute([0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], 4))
    .setAttribute('skinWeight', new THREE.Uint8BufferAttribute([55, 200, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0], 4, true));
  const limb = add(new THREE.SkinnedMesh(geometry, material), name);
  const hip = add(new THREE.Bone(), 'hip', limb);
  const knee = add(new THREE.Bone(), 'knee', hip);
  scene.updateMatrixWorld();
  limb.bindMode = bindMode;
  limb.bind(new THREE.Skeleton([hip, knee]));
  limb.position.x += 1;
  knee.rotateX(1);
}

function addClip() {
  const times = [0, 0.5, 1, 2];
  const values = (size) => random.array(size * times.length, 0.5, 1.5);
  const turns = () => times.flatMap(() => random.unit(4));
  const nameless = add(new THREE.Group());
  ['a.b', 'slider', 'spinner'].forEach((name) => add(new THREE.Group(), name));
  const tracks = [
    new THREE.VectorKeyframeTrack('.position', times, values(3)),
    new THREE.VectorKeyframeTrack(`${nameless.uuid}.scale`, times, values(3), THREE.InterpolateSmooth),
    new THREE.VectorKeyframeTrack('folder/a.b.position', times, values(3), THREE.InterpolateDiscrete),
    new THREE.NumberKeyframeTrack('slider.position[y]', times, values(1)),
    new THREE.NumberKeyframeTrack('spinner.rotation[z]', times, values(1)),
    new THREE.QuaternionKeyframeTrack('knee.quaternion', times, turns()),
    new THREE.QuaternionKeyframeTrack('loose.bones[knee].quaternion', times, turns()),
    new THREE.NumberKeyframeTrack('face.morphTargetInfluences[frown]', times, values(1)),
    new THREE.NumberKeyframeTrack('mask.morphTargetInfluences', times, values(2)),
  ];
  scene.animations.push(new THREE.AnimationClip('all', -1, tracks));
}

/** The area of a mesh in the world, and its centre of mass. */
function measure(object) {
  const { index, attributes } = object.geometry;
  const centre = v3(0, 0, 0);
  let area = 0;
  for (let instance = 0; instance < object.count; instance++) {
    const world = object.matrixWorld.clone();
    if (object.isInstancedMesh) world.multiply(object.getMatrixAt(instance, new THREE.Matrix4()));
    const corner = (i) => object.getVertexPosition(index ? index.getX(i) : i, v3()).applyMatrix4(world);
    for (let i = 0; i < (index ?? attributes.position).count; i += 3) {
      const triangle = new THREE.Triangle(corner(i), corner(i + 1), corner(i + 2));
      area += triangle.getArea();
      centre.addScaledVector(triangle.getMidpoint(v3()), triangle.getArea());
    }
  }
  return [area, centre.divideScalar(area)];
}

/** A record for each object, depth first. */
function describe(root) {
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (object.isCamera) {
      object.updateProjectionMatrix();
      record('camera', object.matrixWorld, object.projectionMatrix);
    } else {
      record(object.isMesh ? 'mesh' : 'node', object.matrixWorld, ...(object.isMesh ? measure(object) : []));
    }
  });
}

addGenerators();
addCameras();
addMatrices();
addMorphs('face', true);
addMorphs('mask', false);
addLimb('limb', THREE.AttachedBindMode);
addLimb('loose', THREE.DetachedBindMode);
addClip();
scene.updateMatrixWorld();

const text = JSON.stringify(scene, (key, value) =>
  typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(8)) : value,
);
comment(`file ${text}`);
const loaded = new THREE.ObjectLoader().parse(JSON.parse(text));
describe(loaded);
const time = 0.75;
const mixer = new THREE.AnimationMixer(loaded);
mixer.clipAction('all').play();
mixer.update(time);
record('time', time);
describe(loaded);
