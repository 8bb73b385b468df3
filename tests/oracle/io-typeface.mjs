// three.js's TextGeometry of typeface.json, for tests/io/test_typeface.c.
import { readFileSync } from 'node:fs';
import { REVISION, ShapeGeometry } from 'three';
import { TextGeometry } from 'three/addons/geometries/TextGeometry.js';
import { Font } from 'three/addons/loaders/FontLoader.js';
import { comment, record } from './common.mjs';
import { moments } from './moments.mjs';

const font = new Font(JSON.parse(readFileSync(new URL('typeface.json', import.meta.url), 'utf8')));
const text = 'Loo i\n\nΩ𝔸x L';
const bevel = { bevelEnabled: true, bevelThickness: 0.05, bevelSize: 0.02, bevelOffset: -0.01 };

comment(`three.js r${REVISION}`);
record('default', moments(new TextGeometry(text, { font })));
const options = { font, size: 2, depth: 0.5, curveSegments: 5, steps: 2, ...bevel };
record('bevelled', moments(new TextGeometry(text, options)));
const flat = new ShapeGeometry(font.generateShapes(text, 3));
flat.clearGroups();
record('flat', moments(flat));
