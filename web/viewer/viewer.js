// The panel beside `trefoil view`, which it fills from what that prints. ?model=URL opens a model.

const [tree, picked, problems, files, clips] = ['tree', 'picked', 'problems', 'files', 'clips'].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @param {string} line */
function showOutput(line) {
  if (line.startsWith('Opened ')) {
    picked.textContent = tree.textContent = '';
  } else if (line.startsWith('Picked ')) {
    picked.textContent = line;
  } else {
    tree.append(`${line}\n`);
  }
}

/** @param {typeof import('../runtime/start.js').start} start */
export async function runViewer(start) {
  const program = await start({
    args: ['view', '--tree'],
    onOutput: showOutput,
    onError: (line) => problems.append(`${line.replace(/^trefoil: /, '')}\n`),
  });
  if (!program) return;
  for (const type of ['drop', 'change']) {
    document.addEventListener(type, () => problems.replaceChildren(), { capture: true });
  }
  files.onchange = () => {
    const chosen = /** @type {HTMLInputElement} */ (files).files ?? [];
    program.drop([...chosen].map((file) => ({ path: file.name, file })));
  };
  for (const button of clips.querySelectorAll('button')) {
    button.onclick = () => program.tap(button.value);
  }
  const model = new URLSearchParams(location.search).get('model');
  if (model && URL.canParse(model, location.href)) program.dropLink(new URL(model, location.href));
}
