// Trefoil's side of a work in a page: a program of bench/web, whose frames are the steps.

export default async function prepare(read, site, path) {
  const { start } = await import(`./${site}/trefoil/start.js`);
  const stage = document.body.appendChild(document.createElement('div'));
  const model = new URL(URL.createObjectURL(new Blob([await read(path)])));
  const program = await start({ stage, files: { model } });
  if (!program?.canvas) throw new Error(stage.textContent);
  program.canvas.stop();

  const gl = program.module.ctx;
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  if (!device.includes('llvmpipe')) throw new Error(`Trefoil is drawing on ${device}, not llvmpipe`);
  const { width, height } = gl.canvas;
  const pixels = new Uint8Array(4 * width * height);
  const row = (y) => [...pixels.subarray(4 * width * y, 4 * width * (y + 1))];
  return {
    step: () => program.canvas.drawFrame(),
    // All of the picture, since the canvas does not keep it.
    settle: () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
    answer: () => ({ picture: [width, height].concat(...Array.from({ length: height }, (_, y) => row(y)).reverse()) }),
  };
}
