// A scene seen by default at 640x480 with one sample, the same as in trefoil/support/view.c.
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';

export class View {
  scene = new Scene();
  #pixel = new Uint8Array(4);

  /** An empty black scene, seen from a point toward the origin. `samples` is 1 or 4. */
  constructor(x, y, z, { width = 640, height = 480, samples = 1 } = {}) {
    this.renderer = new WebGLRenderer({ antialias: samples > 1, preserveDrawingBuffer: true });
    this.gl = this.renderer.getContext();
    const { UNMASKED_RENDERER_WEBGL } = this.gl.getExtension('WEBGL_debug_renderer_info');
    const device = this.gl.getParameter(UNMASKED_RENDERER_WEBGL);
    if (!device.includes('llvmpipe')) throw new Error(`three.js is drawing on ${device}, not llvmpipe`);
    const given = Math.max(this.gl.getParameter(this.gl.SAMPLES), 1);
    if (given !== samples) throw new Error(`three.js has ${given} samples, not ${samples}`);
    this.renderer.setSize(width, height, false);
    const distance = Math.hypot(x, y, z);
    this.camera = new PerspectiveCamera(50, width / height, distance / 10, distance * 10);
    this.camera.position.set(x, y, z);
    this.camera.lookAt(0, 0, 0);
  }

  submit() {
    this.renderer.render(this.scene, this.camera);
  }

  /** Chromium's gl.finish() only flushes; reading a pixel back really waits. */
  finish() {
    this.#read(1, 1, this.#pixel);
  }

  draw() {
    this.submit();
    this.finish();
  }

  /** The last frame: its width, its height and its RGBA bytes, top row first. */
  picture() {
    const { width, height } = this.renderer.domElement;
    const stride = width * 4;
    const pixels = new Uint8Array(stride * height);
    this.#read(width, height, pixels);
    const rows = Array.from({ length: height }, (_, y) => [...pixels.subarray(y * stride, (y + 1) * stride)]);
    return [width, height].concat(...rows.reverse());
  }

  #read(width, height, pixels) {
    this.gl.readPixels(0, 0, width, height, this.gl.RGBA, this.gl.UNSIGNED_BYTE, pixels);
  }
}
