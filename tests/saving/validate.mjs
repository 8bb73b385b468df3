// Saves every model below the given files and folders. Khronos's validator judges the glTF, and
// three.js must find in the GLB and the JSON the posed triangles that Trefoil does.
// Usage: node validate.mjs TREFOIL PATH...
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import validator from 'gltf-validator';

import { measure } from './three-js.mjs';

const MODEL = /\.(glb|gltf|json|js|obj|stl|ply|md2|fbx|dae)$/i;
// Lists, a font, a file of glTF 2.1, and Collada with a morph controller. All others must load.
const REFUSED = /(Manifest\.json|\.typeface\.json|Compatibility_04\.gltf|skin_and_morph\.dae)$/;
const ERROR = 0;
const TIME = 0.31;
const SLACK = 1e-3; // of the model's size
const [trefoil, ...paths] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'trefoil-validate-'));

const run = (...args) => execFileSync(trefoil, args, { encoding: 'utf8', stdio: 'pipe' });

function findModels(path) {
  const files = statSync(path).isDirectory()
    ? readdirSync(path).sort().flatMap((name) => findModels(join(path, name)))
    : [path];
  return files.filter((file) => MODEL.test(file) && !REFUSED.test(file));
}

async function askValidator(file) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  return report.issues.messages
    .filter((issue) => issue.severity === ERROR)
    .map((issue) => `${issue.code} at ${issue.pointer}: ${issue.message}`);
}

async function askThree(file, extension) {
  const rest = JSON.parse(run('info', '--json', file));
  const ours = rest.clips.length > 0 ? JSON.parse(run('info', '--json', file, '--clip=0', `--time=${TIME}`)) : rest;
  const { complaints, triangles, bounds } = await measure(readFileSync(file), extension, TIME);
  const { min, max } = ours.bounds;
  const slack = SLACK * Math.hypot(...min.map((low, axis) => max[axis] - low));
  if (triangles !== ours.triangles) {
    complaints.push(`three.js has ${triangles} triangles, not ${ours.triangles}`);
  } else if (triangles > 0 && ![...min, ...max].every((value, i) => Math.abs(value - bounds[i]) <= slack)) {
    complaints.push(`three.js has the bounds ${bounds}, not ${min},${max}`);
  }
  return complaints;
}

const JUDGES = { glb: [askValidator, askThree], gltf: [askValidator], json: [askThree] };

async function findFaults(model, extension) {
  const file = join(folder, `out.${extension}`);
  const faults = [];
  try {
    run('convert', model, file);
    for (const judge of JUDGES[extension]) faults.push(...(await judge(file, extension)));
  } catch (error) {
    faults.push(error.message);
  }
  return faults;
}

let judged = 0;
let failed = 0;
for (const model of paths.flatMap(findModels)) {
  for (const extension of Object.keys(JUDGES)) {
    const faults = await findFaults(model, extension);
    faults.slice(0, 3).forEach((fault) => console.log(`${model} as ${extension}: ${fault}`));
    judged++;
    failed += faults.length > 0;
  }
}
rmSync(folder, { recursive: true });
console.log(`${judged} files judged, ${failed} with errors`);
process.exitCode = judged > 0 && failed === 0 ? 0 : 1;
