import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    // A benchmark's peer is driven from Node and runs in a page.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
];
