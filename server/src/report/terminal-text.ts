// eslint-disable-next-line no-control-regex -- finding them is the point
const CONTROLS = /[\0-\x08\x0B-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g;
/** GitHub's runner obeys a line that starts with `::`, and `##[` anywhere in one. */
const RUNNER_COMMANDS = /^(\s*):(?=:)|#(?=#\[)/gm;

/** Text from a file, a model or a server, made inert: it cannot move the cursor, recolour or command a CI runner. */
export function inert(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(CONTROLS, '\uFFFD')
    .replace(RUNNER_COMMANDS, (found) => `${found}\u200B`);
}

/** As `inert`, on one line. */
export function inertLine(text: string): string {
  return inert(text.replace(/\r?\n/g, ' '));
}
