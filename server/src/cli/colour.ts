import { isatty } from 'node:tty';

/** Colour on a terminal only, unless `NO_COLOR` or `FORCE_COLOR` says otherwise. */
export function usesColour({ env, stdout }: NodeJS.Process = process): boolean {
  if (env.NO_COLOR) return false;
  return env.FORCE_COLOR === undefined ? isatty(stdout.fd) && env.TERM !== 'dumb' : env.FORCE_COLOR !== '0';
}
