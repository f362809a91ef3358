import { skipTrivia } from '../lines';
import type { Scanner } from './scanner';
import type { Tally } from './tally';

const SEPARATOR = /,|[?:](?=[ \t\r\n,[\]{}])/y;
/** As in JSON, the colon after a quoted key needs no space. */
const COLON = /[ \t\r\n]*:/y;
const PLAIN_END = /[,[\]{}]|:(?=[ \t\r\n,[\]{}])|[ \t\n]#/g;
/** The tree holds an unquoted template as one scalar. */
const TEMPLATE = /\{\{[^{}]*\}\}/y;

/** Skims the flow collection that starts here. One that is still open at `end` is taken to close there. */
export function skimFlow(scanner: Scanner, tally: Tally, end: number): void {
  const outside = tally.level;
  do {
    skimToken(scanner, tally);
    if (tally.isPastLimit) return;
    scanner.at = skipTrivia(scanner.text, scanner.at);
  } while (tally.level > outside && scanner.at < end);
  while (tally.level > outside) tally.close();
}

function skimToken(scanner: Scanner, tally: Tally): void {
  const { next } = scanner;
  if (next === '{' && scanner.skip(TEMPLATE)) tally.scalar('');
  else if (next === '[' || next === '{') {
    scanner.take(scanner.at + 1);
    tally.open();
  } else if (next === ']' || next === '}') {
    scanner.at++;
    tally.close();
  } else if (next === '&') tally.name(scanner.takeName());
  else if (next === '*') tally.alias(scanner.takeName());
  else if (next === '!') scanner.takeName();
  else if (scanner.skip(SEPARATOR)) tally.skip();
  else {
    tally.scalar(scanner.takeScalar(PLAIN_END));
    if (next === '"' || next === "'") scanner.skip(COLON);
  }
}
