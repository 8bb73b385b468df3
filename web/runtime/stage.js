// The part of a page in which a program runs, and what is said over it.
import { element } from './dom.js';
import { describe } from './module.js';

export class Stage {
  view;
  #notice = element('div', 'trefoil-notice');
  #files = element('div', 'trefoil-files');

  /** @param {HTMLElement} view */
  constructor(view) {
    this.view = view;
    view.classList.add('trefoil-stage');
    view.replaceChildren(this.#notice, this.#files);
  }

  clear() {
    this.#notice.replaceChildren();
  }

  /** @param {...(Node | string)} content */
  say(...content) {
    this.#show('status', content);
  }

  /** @param {number} fraction */
  showProgress(fraction) {
    this.say('Loading', Object.assign(element('progress', ''), { value: fraction }));
  }

  /** @param {string} message */
  fail(message) {
    this.#show('alert', [message]);
  }

  /**
   * An error after which the program goes on. A click takes it down.
   * @param {string} message
   */
  warn(message) {
    this.fail(message);
    this.#notice.firstElementChild?.addEventListener('click', () => this.clear());
  }

  /** @param {unknown} error */
  crash(error) {
    console.error(error);
    this.fail(`The program has stopped: ${describe(error)}`);
  }

  /** @param {string} output */
  showEnd(output) {
    const again = element('button', '', 'Run it again');
    again.onclick = () => location.reload();
    this.say(output || 'The program has ended.', again);
  }

  /**
   * Offers a file that the program has written, in place of the last.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  offer(name, bytes) {
    const last = this.#files.querySelector('a');
    if (last) URL.revokeObjectURL(last.href);
    // Of no type that a browser would show or run as a page of this site.
    const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    this.#files.replaceChildren(Object.assign(element('a', '', `Download ${name}`), { href, download: name }));
  }

  /**
   * @param {'status' | 'alert'} role
   * @param {(Node | string)[]} content
   */
  #show(role, content) {
    this.#notice.replaceChildren(Object.assign(element('div', '', ...content), { role }));
  }
}
