// Seeded random clips and mixer calls, with the state that three.js is in after each update.
// tests/animation/test_oracle.c builds the same model and replays them.
import * as THREE from 'three';

import { comment, Random, record } from './common.mjs';

const random = new Random(187);
const JOINTS = 6;
const CLIPS = 4;
const LOOPS = [THREE.LoopRepeat, THREE.LoopOnce, THREE.LoopPingPong];
const INTERPOLATIONS = {
  0: THREE.InterpolateLinear,
  1: THREE.InterpolateDiscrete,
  3: THREE.InterpolateSmooth,
};

/** What a track can drive: its name, class and width. The test has the same list. */
const TARGETS = [
  ...Array.from({ length: JOINTS }, (_, joint) => [
    [`j${joint}.position`, THREE.VectorKeyframeTrack, 3],
    [`j${joint}.quaternion`, THREE.QuaternionKeyframeTrack, 4],
    [`j${joint}.scale`, THREE.VectorKeyframeTrack, 3],
  ]).flat(),
  ['mesh.position[y]', THREE.NumberKeyframeTrack, 1],
  ['mesh.rotation[z]', THREE.NumberKeyframeTrack, 1],
  ['mesh.morphTargetInfluences', THREE.NumberKeyframeTrack, 2],
  ['mesh.material.color', THREE.ColorKeyframeTrack, 3],
  ['mesh.material.opacity', THREE.NumberKeyframeTrack, 1],
  ['mesh.visible', THREE.BooleanKeyframeTrack, 1],
];

function buildModel() {
  const root = new THREE.Group();
  for (let i = 0; i < JOINTS; i++) {
    const joint = new THREE.Bone();
    joint.name = `j${i}`;
    joint.position.set(i, 1, 0);
    joint.rotation.set(0.25 * i, 0.5, 0);
    root.add(joint);
  }
  const mesh = new THREE.Mesh();
  mesh.name = 'mesh';
  mesh.morphTargetInfluences = [0.25, 0];
  root.add(mesh);
  return root;
}

/** Sixteenths keep the fixture short. */
const sixteenths = (low, high) => Math.round(random.between(low, high) * 16) / 16;

function randomTimes() {
  let time = -0.125;
  return Array.from({ length: 1 + random.below(4) }, () => (time += random.between(0.125, 0.6)));
}

function randomTrack(target, sharedTimes) {
  const [name, Track, width] = TARGETS[target];
  const times = random.below(3) ? sharedTimes : randomTimes();
  const given = times.map(() => Array.from({ length: width }, () => sixteenths(-1, 1)));
  if (width === 4) {
    // Rotations exactly half a turn apart have two short ways between them.
    given.forEach((value) => (value[3] += 0.0013));
  }
  const smooth = Track === THREE.QuaternionKeyframeTrack ? 0 : 3;
  const interpolation = [0, 0, 0, 1, smooth][random.below(5)];
  if (Track === THREE.BooleanKeyframeTrack) {
    const shown = given.map(([value]) => value > 0);
    record('track', target, 1, times.length, times, shown);
    return new Track(name, times, shown);
  }
  record('track', target, interpolation, times.length, times, given);
  // The test passes its quaternions as they are printed, and relies on Trefoil to normalise them.
  const values = given.flatMap((value) =>
    width === 4 ? new THREE.Quaternion(...value).normalize().toArray() : value,
  );
  return new Track(name, times, values, INTERPOLATIONS[interpolation]);
}

function randomClip(additive) {
  // No sum of steps lands on the end exactly, where the last bit would decide which side it is.
  const ticks = random.between(0.5, 1.75) * 1e7 + 12347;
  record('clip', ticks);
  const sharedTimes = randomTimes();
  const targets = [...TARGETS.keys()].filter(
    (target) => random.below(3) && !(additive && target === TARGETS.length - 1),
  );
  const tracks = targets.map((target) => randomTrack(target, sharedTimes));
  const clip = new THREE.AnimationClip('', ticks / 1e7, tracks);
  record('action', additive);
  return additive ? THREE.AnimationUtils.makeClipAdditive(clip) : clip;
}

/** A sum in which every value counts, each by another factor. */
const digest = (values) => values.reduce((sum, v, i) => sum + v * (1 + ((i * 7) % 11)), 0) / 8;

function poseDigest(root) {
  const mesh = root.getObjectByName('mesh');
  root.updateMatrixWorld();
  return digest([
    ...root.children.flatMap((node) => node.matrix.elements),
    ...mesh.morphTargetInfluences,
    ...mesh.material.color,
    mesh.material.opacity,
    mesh.visible,
  ]);
}

class Player {
  constructor() {
    record('model');
    this.root = buildModel();
    this.mixer = new THREE.AnimationMixer(this.root);
    this.actions = Array.from({ length: CLIPS }, (_, i) =>
      this.mixer.clipAction(randomClip(i === CLIPS - 1)),
    );
    this.events = 0;
    this.mixer.addEventListener('loop', ({ action, loopDelta }) => {
      this.events += (this.actions.indexOf(action) + 1) * Math.abs(loopDelta);
    });
    this.mixer.addEventListener('finished', (event) => this.onFinished(event));
  }

  onFinished({ action, direction }) {
    this.events += 100 * (this.actions.indexOf(action) + 1) * direction;
    if (action.loop !== THREE.LoopOnce) {
      // three.js forgets the repetitions of the last step, and shows a ping-pong's wrong end once.
      action._loopCount = Math.max(action._loopCount, action.repetitions - 1);
      this.unsettled ||= action.loop === THREE.LoopPingPong;
    }
  }

  /** Runs `mixer[method]`, and records the call under `word`. */
  advance(word, method, seconds) {
    // Otherwise smooth tracks would notice new endings only at their next key.
    this.actions.flatMap((action) => action._interpolants).forEach((i) => (i._cachedIndex = 0));
    record(word, seconds);
    this.mixer[method](seconds);
  }

  step() {
    if (random.below(16)) {
      this.advance('update', 'update', random.between(-0.1, random.below(8) ? 0.5 : 4));
    } else {
      // Trefoil's seeks do not depend on what came before.
      this.actions.forEach((action) => (action._loopCount = -1));
      this.advance('seek', 'setTime', random.between(0, 3));
    }
    if (this.unsettled) {
      this.unsettled = false;
      this.advance('update', 'update', 0);
    }
    const flags = this.actions.flatMap((action) => [
      action.isScheduled(),
      action.isRunning(),
      action.enabled,
      action.paused,
    ]);
    const clocks = this.actions.flatMap((action) => [
      action.time,
      action.timeScale,
      action.isScheduled() ? action.getEffectiveWeight() : 0,
    ]);
    const bits = flags.reduce((sum, flag) => sum * 2 + flag, 0);
    record('state', bits, this.events, digest(clocks), poseDigest(this.root));
    this.events = 0;
  }

  /** Each call is its arguments after the action, and what three.js does for it. */
  calls(action) {
    const other = random.below(CLIPS);
    const partner = this.actions[other];
    const span = random.between(0, 1);
    const speed = random.between(0.25, 2) * (random.below(4) ? 1 : -1);
    const on = random.below(2) === 1;
    const [loop, count] = [random.below(3), random.below(5) - 1];
    const present = action.paused ? 0 : action.timeScale;
    return {
      play: [[], () => action.play()],
      stop: [[], () => action.stop()],
      reset: [[], () => action.reset()],
      weight: [[span * 1.5], () => (action.weight = span * 1.5)],
      time: [[span], () => (action.time = span)],
      speed: [[speed], () => (action.timeScale = speed)],
      pause: [[on], () => (action.paused = on)],
      enable: [[on], () => (action.enabled = on)],
      clamp: [[on], () => (action.clampWhenFinished = on)],
      slope: [[on], () => (action.zeroSlopeAtStart = action.zeroSlopeAtEnd = on)],
      loop: [[loop, count], () => action.setLoop(LOOPS[loop], count < 0 ? Infinity : count)],
      in: [[span], () => action.fadeIn(span)],
      out: [[span], () => action.fadeOut(span)],
      cross: [[other, span, on], () => action.crossFadeTo(partner, span, on)],
      unfade: [[], () => action.stopFading()],
      warp: [[speed, span + 0.5, span], () => action.warp(speed, span + 0.5, span)],
      halt: [[span], () => action.stopWarping().warp(present, 0, span)],
      unwarp: [[], () => action.stopWarping()],
      sync: [[other], () => action.syncWith(partner)],
      last: [[span], () => action.setDuration(span + 0.50137)],
      start: [[span], () => action.startAt(this.mixer.time + span)],
      tempo: [[on ? 1 : speed], () => (this.mixer.timeScale = on ? 1 : speed)],
    };
  }

  call() {
    const index = random.below(CLIPS);
    const calls = this.calls(this.actions[index]);
    const words = [...Object.keys(calls), ...'play play play reset weight loop loop'.split(' ')];
    const word = words[random.below(words.length)];
    const [parameters, run] = calls[word];
    record(word, index, parameters);
    run();
  }
}

comment(`three.js r${THREE.REVISION}; printed by mixer.mjs`);
for (let model = 0; model < 5; model++) {
  const player = new Player();
  for (let round = 0; round < 80; round++) {
    player.call();
    player.call();
    player.step();
  }
}
