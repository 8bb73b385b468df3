// Times a work's steps, in Node and in a page alike.

/**
 * What a work's default export, `prepare(read, ...args)`, resolves to.
 * @typedef {object} Work
 * @property {(number: number) => void} step Timed. Steps count from 0.
 * @property {() => void} [settle] Untimed, after each step.
 * @property {() => Record<string, number[]>} answer The outcome of the last step.
 */

/**
 * Prepares a work, and returns the function that replies to each of the driver's requests.
 * @param {string} name
 * @param {string[]} args
 * @param {(path: string) => Promise<ArrayBuffer>} read
 */
export async function openSession(name, args, read) {
  /** @type {Work} */
  const work = await (await import(`../${name}.mjs`)).default(read, ...args);
  let done = 0;

  function timeStep() {
    const began = performance.now();
    work.step(done++);
    const ms = performance.now() - began;
    work.settle?.();
    return ms;
  }

  return (request) => {
    const lists =
      request === 'answer' ? work.answer() : { ms: Array.from({ length: Number(request) }, timeStep) };
    const lines = Object.entries(lists).map(([key, values]) => `${key} ${values.join(' ')}\n`);
    return `${lines.join('')}end\n`;
  };
}
