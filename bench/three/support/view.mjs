// A scene seen at 640x480 with one sample, the same as in trefoil/support/view.c.
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';

const WIDTH = 640;
const HEIGHT = 480;

export class View {
  scene = new Scene();
  #renderer = new WebGLRenderer({ antialias: false, preserveDrawingBuffer: true });
  gl = this.#renderer.getContext();
  #pixel = new Uint8Array(4);
  #camera;

  /** An empty black scene, seen from a point toward the origin. */
  constructor(...eye) {
    const { UNMASKED_RENDERER_WEBGL } = this.gl.getExtension('WEBGL_debug_renderer_info');
    const device = this.gl.getParameter(UNMASKED_RENDERER_WEBGL);
    if (!device.includes('llvmpipe')) throw new Error(`three.js is drawing on ${device}, not llvmpipe`);
    this.#renderer.setSize(WIDTH, HEIGHT, false);
    const distance = Math.hypot(...eye);
    this.#camera = new PerspectiveCamera(50, WIDTH / HEIGHT, distance / 10, distance * 10);
    this.#camera.position.set(...eye);
    this.#camera.lookAt(0, 0, 0);
  }

  submit() {
    this.#renderer.render(this.scene, this.#camera);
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
    const stride = WIDTH * 4;
    const pixels = new Uint8Array(stride * HEIGHT);
    this.#read(WIDTH, HEIGHT, pixels);
    const rows = Array.from({ length: HEIGHT }, (_, y) => [...pixels.subarray(y * stride, (y + 1) * stride)]);
    return [WIDTH, HEIGHT].concat(...rows.reverse());
  }

  #read(width, height, pixels) {
    this.gl.readPixels(0, 0, width, height, this.gl.RGBA, this.gl.UNSIGNED_BYTE, pixels);
  }
}
