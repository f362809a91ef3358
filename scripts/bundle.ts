import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';

const root = join(import.meta.dirname, '..');

const common: BuildOptions = { absWorkingDir: root, bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };

/** The command, which is also the language server, and the library. Chunks keep the heavy parts out of start-up. */
const node: BuildOptions = {
  ...common,
  entryPoints: { flowvet: 'server/src/cli/main.ts' },
  platform: 'node',
  target: 'node20',
  format: 'esm',
  mainFields: ['module', 'main'],
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  // yaml's Node build reads process.env for every token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};

export async function bundle(): Promise<void> {
  await rm(join(root, 'dist'), { recursive: true, force: true });
  await Promise.all([node].map((options) => build(options)));
  await chmod(join(root, 'dist/flowvet.js'), 0o755);
}
