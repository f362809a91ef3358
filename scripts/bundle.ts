import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';

const root = join(import.meta.dirname, '..');

const forDebugger = Boolean(process.env.FLOWVET_DEBUG);

const common: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  minify: !forDebugger,
  sourcemap: forDebugger,
  outdir: 'dist',
  logLevel: 'warning',
};

/** The command, which is also the language server, and the library. Chunks keep the heavy parts out of start-up. */
const node: BuildOptions = {
  ...common,
  entryPoints: { flowvet: 'server/src/cli/main.ts', index: 'server/src/index.ts' },
  platform: 'node',
  target: 'node20',
  format: 'esm',
  mainFields: ['module', 'main'],
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  // yaml's Node build reads process.env for every token.
  alias: { yaml: './node_modules/yaml/browser/index.js', 'yaml/util': './node_modules/yaml/browser/dist/util.js' },
  // write-file-atomic names its temporary files after it, and an ES module has none.
  define: { __filename: 'import.meta.url' },
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};

/** VS Code loads an extension as CommonJS. */
const extension: BuildOptions = {
  ...common,
  entryPoints: { extension: 'client/src/extension.ts' },
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['vscode'],
};

/** Every panel's script, and beside it the style sheets that the script imports. */
const webview: BuildOptions = {
  ...common,
  entryPoints: { webview: 'client/webview/main.tsx' },
  platform: 'browser',
  target: 'es2022',
  format: 'iife',
};

export async function bundle(): Promise<void> {
  await rm(join(root, 'dist'), { recursive: true, force: true });
  await Promise.all([node, extension, webview].map((options) => build(options)));
  await chmod(join(root, 'dist/flowvet.js'), 0o755);
}
