// Runs Ruff, in its makers' WebAssembly build, on the Python files that are named.
import { readFileSync } from 'node:fs';

import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const settings = {
  'line-length': 100,
  'target-version': 'py311',
  lint: { select: ['E', 'F', 'W', 'B', 'I', 'UP', 'SIM'] },
};
const workspace = new Workspace(settings, PositionEncoding.Utf16);

for (const path of process.argv.slice(2)) {
  for (const finding of workspace.check(readFileSync(path, 'utf8'))) {
    const { row, column } = finding.start_location;
    console.error(`${path}:${row}:${column}: ${finding.code} ${finding.message}`);
    process.exitCode = 1;
  }
}
