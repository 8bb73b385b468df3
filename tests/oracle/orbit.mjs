// Where three.js's OrbitControls put a camera after drags and turns of the wheel.
import { OrthographicCamera, PerspectiveCamera } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Random, comment, record } from './common.mjs';

const HEIGHT = 512;
const random = new Random(31);

/** The controls listen to this in place of a square canvas. */
class Surface extends EventTarget {
  style = {};
  clientWidth = HEIGHT;
  clientHeight = HEIGHT;
  ownerDocument = this;
  getRootNode = () => this;
  setPointerCapture() {}
  releasePointerCapture() {}

  /**
   * @param {string} type
   * @param {object} fields
   */
  send(type, fields) {
    this.dispatchEvent(Object.assign(new Event(type), { pointerId: 1, ...fields }));
  }

  /**
   * @param {number} button
   * @param {number[]} heights
   */
  drag(button, [right, down]) {
    this.send('pointerdown', { button, clientX: 0, clientY: 0 });
    this.send('pointermove', { clientX: right * HEIGHT, clientY: down * HEIGHT });
    this.send('pointerup', {});
  }
}

comment('start: orthographic, on the ground, limited, up, eye, target');
comment('rotate, pan: drag, then the pose. zoom: notches, then the pose');
comment('a pose: eye, direction of view, target, zoom');
for (let session = 0; session < 16; session++) {
  const [flat, onGround, limited, leaning] = [1, 2, 4, 8].map((bit) => Boolean(session & bit));
  const camera = flat ? new OrthographicCamera() : new PerspectiveCamera();
  camera.up.fromArray(leaning ? [0, 0, 1] : [0, 1, 0]);
  camera.position.fromArray(random.array(3, 2, 5));
  const eye = camera.position.clone();
  const surface = new Surface();
  const controls = new OrbitControls(camera, surface);
  controls.screenSpacePanning = !onGround;
  // At a pole the direction of view says nothing of the azimuth.
  Object.assign(controls, { minPolarAngle: 0.25, maxPolarAngle: 2.75 });
  if (limited) {
    Object.assign(controls, { minDistance: 5, maxDistance: 7, minZoom: 0.875, maxZoom: 1.25 });
    Object.assign(controls, { minAzimuthAngle: -0.5, maxAzimuthAngle: 1.5 });
  }
  camera.position.copy(eye);
  controls.target.fromArray(random.array(3, -1, 1));
  record('start', flat, onGround, limited, camera.up, eye, controls.target);
  controls.update();

  for (let step = 0; step < 9; step++) {
    const move = ['rotate', 'pan', 'zoom'][step % 3];
    const amount = move === 'zoom' ? [random.between(-6, 6)] : random.array(2, -0.25, 0.25);
    camera.updateMatrixWorld();
    if (move === 'zoom') {
      surface.send('wheel', { deltaY: -100 * amount[0], deltaMode: 0 });
    } else {
      surface.drag(move === 'pan' ? 2 : 0, amount);
    }
    const ahead = camera.getWorldDirection(eye.clone());
    record(move, amount, camera.position, ahead, controls.target, camera.zoom);
  }
}
