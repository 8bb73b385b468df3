// Shows one program at a time, with its source. The address's fragment says which.

const [nav, source, alone, frame] = ['nav', 'pre', '#alone', 'iframe'].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);

/** @type {string[]} */
const folders = await (await fetch('gallery.json')).json();

const links = folders.map((folder) =>
  Object.assign(document.createElement('a'), { href: `#${folder}`, textContent: folder.replaceAll('_', ' ') }),
);

const chosen = () => folders.find((folder) => location.hash === `#${folder}`) ?? folders[0];

async function show() {
  const folder = chosen();
  links.forEach((link, index) => (link.ariaCurrent = String(folders[index] === folder)));
  alone.setAttribute('href', `${folder}/`);
  // Setting its src would add a second step to the history.
  /** @type {HTMLIFrameElement} */ (frame).contentWindow?.location.replace(`${folder}/`);
  const text = await (await fetch(`${folder}/source.txt`)).text();
  if (folder === chosen()) source.textContent = text;
}

nav.append(...links);
addEventListener('hashchange', show);
await show();
