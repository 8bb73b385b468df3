// Saves every model below the given files and folders as glTF, and has Khronos's validator judge it.
// Usage: node validate.mjs TREFOIL PATH...
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import validator from 'gltf-validator';

const MODEL = /\.(glb|gltf|json|js|obj|stl|ply|md2|fbx|dae)$/i;
const ERROR = 0;
const [trefoil, ...paths] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'trefoil-validate-'));

function findModels(path) {
  const files = statSync(path).isDirectory()
    ? readdirSync(path).sort().flatMap((name) => findModels(join(path, name)))
    : [path];
  return files.filter((file) => MODEL.test(file));
}

async function findFaults(model, output) {
  const saved = spawnSync(trefoil, ['convert', model, output], { encoding: 'utf8' });
  if (saved.status !== 0) {
    return [saved.stderr.trim()];
  }
  const report = await validator.validateBytes(new Uint8Array(readFileSync(output)), { maxIssues: 0 });
  return report.issues.messages
    .filter((issue) => issue.severity === ERROR)
    .map((issue) => `${issue.code} at ${issue.pointer}: ${issue.message}`);
}

let judged = 0;
let failed = 0;
for (const model of paths.flatMap(findModels)) {
  // Fonts, and files that are meant to be refused, are no models.
  if (spawnSync(trefoil, ['info', model], { stdio: 'ignore' }).status === 1) {
    console.log(`not a model that loads: ${model}`);
    continue;
  }
  for (const extension of ['glb', 'gltf']) {
    const faults = await findFaults(model, join(folder, `out.${extension}`));
    faults.slice(0, 3).forEach((fault) => console.log(`${model} as ${extension}: ${fault}`));
    judged++;
    failed += faults.length > 0;
  }
}
rmSync(folder, { recursive: true });
console.log(`${judged} files judged, ${failed} with errors`);
process.exitCode = judged > 0 && failed === 0 ? 0 : 1;
