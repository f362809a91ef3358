#!/usr/bin/env node
// Runs the bundled program from V8's code cache, which halves the time to start. Another Node rejects the cache, and
// compiles as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** What the bundle evaluates to. */
type Program = (load: NodeJS.Require, filename: string) => void;

const filename = join(__dirname, 'program.cjs');
const cache = join(__dirname, 'program.cache');

const source = readFileSync(filename, 'utf8');
const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });

// The build sets this, and runs the commands whose compiled code is worth keeping.
if (process.env.FLOWVET_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));

(script.runInThisContext() as Program)(require, filename);
