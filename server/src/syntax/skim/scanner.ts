import { lineEnd } from '../lines';
import type { Range } from '../parse/read-yaml';

const BLANKS = /[ \t]*/y;
const NAME = /!<[^<>\s]*>|[&*!][^ \t\r\n,[\]{}]*/y;

/** A place in a text, and the kinds of token that block and flow style share. Patterns must be sticky or global. */
export class Scanner {
  at = 0;
  private tokenStart = 0;

  constructor(readonly text: string) {}

  get next(): string {
    return this.text.charAt(this.at);
  }

  /** At most one line of it. */
  get lastToken(): Range {
    return {
      start: this.tokenStart,
      end: Math.max(this.tokenStart + 1, Math.min(this.at, lineEnd(this.text, this.tokenStart))),
    };
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  skip(pattern: RegExp): boolean {
    if (!this.sees(pattern)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  skipBlanks(): void {
    this.skip(BLANKS);
  }

  take(end: number): string {
    this.tokenStart = this.at;
    return this.text.slice(this.at, (this.at = end));
  }

  /** Takes an anchor, an alias or a tag, and gives it without its sign. */
  takeName(): string {
    this.sees(NAME);
    return this.take(NAME.lastIndex).slice(1);
  }

  /** Takes a quoted scalar, or else a plain one up to the next match of `plainEnd`. */
  takeScalar(plainEnd: RegExp): string {
    const { text, next } = this;
    if (next !== '"' && next !== "'") {
      plainEnd.lastIndex = this.at + 1;
      return this.take(plainEnd.exec(text)?.index ?? text.length);
    }
    for (let at = this.at + 1; at < text.length; at++) {
      if (next === '"' ? text[at] === '\\' : text.startsWith("''", at)) at++;
      else if (text[at] === next) return this.take(at + 1);
    }
    return this.take(text.length);
  }
}
