// The files that a trf_load_job asks for: see src/io/web/load_worker.c.
import { FetchError, IO, Progress, fetchBytes, urlOfPath } from './fetch.js';
import { call, describe } from './module.js';

/** What a model is taken to refer to until it is read, so that a small .gltf is not nearly all. */
const UNKNOWN_BYTES = 1 << 18;

export class Downloads {
  #module;
  #decoders;
  #site;
  #onCrash;
  /** @type {Map<number, {model: URL, folders: URL[], life: AbortController, progress: Progress}>} */
  #jobs = new Map();

  /**
   * @param {import('./module.js').Module} module
   * @param {import('./decoders.js').Decoders} decoders
   * @param {URL} site
   * @param {(error: unknown) => void} onCrash For the program's, as it takes a file in.
   */
  constructor(module, decoders, site, onCrash) {
    this.#onCrash = onCrash;
    this.#module = module;
    this.#decoders = decoders;
    this.#site = site;
  }

  /**
   * False if the path or the root is a URL that is not valid.
   * @param {number} job
   * @param {number} path
   * @param {number} assetRoot 0 for none.
   */
  open(job, path, assetRoot) {
    const { UTF8ToString: text, _trf_job_progress: report } = this.#module;
    const model = this.#locate(text(path));
    const root = assetRoot ? this.#locate(text(assetRoot).replace(/\/?$/, '/')) : model;
    if (!model || !root) return false;
    const folders = [model, root].map((url) => new URL('.', url));
    const life = new AbortController();
    const progress = new Progress((fraction) => life.signal.aborted || report(job, fraction), UNKNOWN_BYTES);
    this.#jobs.set(job, { model, folders, life, progress });
    return true;
  }

  /** @param {number} job */
  close(job) {
    this.#jobs.get(job)?.life.abort();
    this.#jobs.delete(job);
  }

  /**
   * Answers later, unless the job is closed first.
   * @param {number} job
   * @param {number} request
   * @param {number} path From the model's folder; 0 for the model.
   * @param {number} limit In bytes.
   */
  fetch(job, request, path, limit) {
    this.#answer(job, request, path, limit).catch(this.#onCrash);
  }

  /** @type {(job: number, request: number, path: number, limit: number) => Promise<void>} */
  async #answer(job, request, path, limit) {
    const module = this.#module;
    const state = this.#jobs.get(job);
    if (!state) return;
    const { signal } = state.life;
    const url = path ? urlOfPath(module.UTF8ToString(path), state.model) : state.model;
    const outcome = await this.#get(url, state.folders, { progress: state.progress, signal, limit }).catch(
      (error) => (error instanceof FetchError ? error : new FetchError(IO, describe(error))),
    );
    if (signal.aborted) return;
    if (outcome instanceof FetchError) {
      call(module, 'trf_job_refuse', job, request, outcome.result, outcome.message);
      return;
    }
    const block = module._trf_job_allocate(job, outcome.length);
    if (block) module.HEAPU8.set(outcome, block);
    module._trf_job_give(job, request, block, outcome.length);
  }

  /**
   * @param {URL} url
   * @param {URL[]} folders
   * @param {Parameters<typeof fetchBytes>[1]} options
   */
  async #get(url, folders, options) {
    if (!folders.some((folder) => url.href.startsWith(folder.href))) {
      throw new FetchError(IO, "it lies outside the model's folder and the asset root");
    }
    const bytes = await fetchBytes(url, options);
    await this.#decoders.prepare(bytes);
    return bytes;
  }

  /** @param {string} path */
  #locate(path) {
    if (!/^https?:/i.test(path)) return urlOfPath(path, this.#site);
    return URL.canParse(path) ? new URL(path) : undefined;
  }
}
