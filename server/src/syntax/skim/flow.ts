import { skipTrivia } from '../lines';
import type { Scanner } from './scanner';
import type { Tally } from './tally';

const INDICATOR = /[?:](?=[ \t\r\n,[\]{}])/y;
const PLAIN_END = /[,[\]{}]|:(?=[ \t\r\n,[\]{}])|[ \t\n]#/g;
/** The tree holds an unquoted template as one scalar. */
const TEMPLATE = /\{\{[^{}]*\}\}/y;

/** A `pair` is the map without braces in `[key: value]`. */
type Kind = 'list' | 'map' | 'pair';

export class FlowSkimmer {
  private readonly kinds: Kind[] = [];
  /** As in JSON, a colon after a quote or a bracket needs no space. */
  private followsJson = false;

  constructor(
    private readonly scanner: Scanner,
    private readonly tally: Tally,
  ) {}

  /** Skims the collection that starts here. One that is still open at `end` is taken to close there. */
  read(end: number): void {
    const { scanner, kinds } = this;
    do {
      const { next } = scanner;
      this.token();
      if (this.tally.isPastLimit) return;
      this.followsJson = `"']}`.includes(next);
      scanner.at = skipTrivia(scanner.text, scanner.at);
    } while (kinds.length > 0 && scanner.at < end);
    while (kinds.length > 0) this.close();
  }

  private token(): void {
    const { scanner, tally } = this;
    const { next } = scanner;
    if (next === '{' && scanner.skip(TEMPLATE)) tally.scalar('');
    else if (next === '[' || next === '{') {
      scanner.take(scanner.at + 1);
      this.open(next === '[' ? 'list' : 'map');
    } else if (next === ',' || next === ']' || next === '}') {
      scanner.at++;
      tally.skip();
      if (this.kinds.at(-1) === 'pair') this.close();
      if (next !== ',') this.close();
    } else if (next === '&') tally.name(scanner.takeName());
    else if (next === '*') tally.alias(scanner.takeName());
    else if (next === '!') scanner.takeName();
    else if ((next === ':' && this.followsJson) || scanner.sees(INDICATOR)) {
      scanner.take(scanner.at + 1);
      tally.skip();
      if (this.kinds.at(-1) === 'list') this.open('pair');
    } else tally.scalar(scanner.takeScalar(PLAIN_END));
  }

  private open(kind: Kind): void {
    this.kinds.push(kind);
    this.tally.open();
  }

  private close(): void {
    this.kinds.pop();
    this.tally.close();
  }
}
