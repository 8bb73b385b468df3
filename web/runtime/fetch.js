// Fetching files, with progress.
import { describe } from './module.js';

/** Values of trf_result. */
export const [NOT_FOUND, IO, LIMIT] = [4, 5, 8];

export class FetchError extends Error {
  /**
   * @param {number} result
   * @param {string} reason
   */
  constructor(result, reason) {
    super(reason);
    this.result = result;
  }
}

/** How far a set of downloads has come. */
export class Progress {
  #done = 0;
  #expected;
  #report;

  /**
   * @param {(fraction: number) => void} report
   * @param {number} [unknown] A guess at the bytes of files that are not known of yet.
   */
  constructor(report, unknown = 0) {
    this.#report = report;
    this.#expected = unknown;
  }

  /**
   * @param {number} done
   * @param {number} expected
   */
  add(done, expected) {
    this.#done += done;
    this.#expected += expected;
    // The length that a server tells is that of the compressed file, if it tells any.
    this.#report(Math.min(this.#done / Math.max(this.#expected, 1), 1));
  }
}

/**
 * The URL of a path, in which "#", "?" and "%" are just characters.
 * @param {string} path
 * @param {URL} base
 */
export function urlOfPath(path, base) {
  return new URL(path.split('/').map(encodeURIComponent).join('/'), base);
}

/**
 * @param {URL} url
 * @param {{progress: Progress, signal?: AbortSignal, limit?: number}} options
 */
export async function fetchBytes(url, { progress, signal, limit = Infinity }) {
  const response = await fetch(url, { signal }).catch((error) => {
    throw new FetchError(IO, `the server cannot be reached, or does not let this page read it (${describe(error)})`);
  });
  if (!response.ok || !response.body) {
    throw new FetchError(response.status === 404 ? NOT_FOUND : IO, `the server answers HTTP ${response.status}`);
  }
  progress.add(0, Number(response.headers.get('Content-Length')));
  const reader = response.body.getReader();
  const chunks = [];
  let size = 0;
  for (let next; !(next = await reader.read()).done; ) {
    chunks.push(next.value);
    size += next.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new FetchError(LIMIT, `it is larger than the ${limit} bytes that the limits leave`);
    }
    progress.add(next.value.length, 0);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
