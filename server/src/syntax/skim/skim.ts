import { BOM } from '../../base/text';
import type { Extent } from '../limits';
import { indentAt, nextLineStart } from '../lines';
import { DOCUMENT_MARKER } from '../parse/outline';
import type { Range } from '../parse/read-yaml';
import { FlowSkimmer } from './flow';
import { Scanner } from './scanner';
import { Tally } from './tally';

export interface Skim {
  readonly extent: Extent;
  /** The one that passes a limit, if any does. */
  readonly lastToken: Range;
}

/**
 * Measures a text, up to the first limit that it passes, without parsing it. What is unusual counts for less than it
 * is, so this may miss a limit that the tree then shows, but it finds none in a sound text that is within them.
 */
export function skim(text: string): Skim {
  return new BlockSkimmer(text).read();
}

const NOTHING = /\r?\n|#|$/y;
/** A directive, a Markdown fence, the last line of a flow collection, or a margin of tabs. */
const NO_NODE = /[%`\]}\t]/y;
const INDICATOR = /[-?:](?=[ \t\r\n]|$)/y;
const COLON = /[ \t]*:(?=[ \t\r\n]|$)/y;
const PLAIN_END = /:(?=[ \t\r\n]|$)|[ \t]#|\n/g;
const NO_KEY = /[[{|>\r\n#]|$/y;

class BlockSkimmer {
  private readonly scanner: Scanner;
  private readonly tally = new Tally();
  /** The columns of the open collections. A list may share its key's column, so it counts as half a column deeper. */
  private readonly columns: number[] = [];

  constructor(private readonly text: string) {
    this.scanner = new Scanner(text);
  }

  read(): Skim {
    const { text, scanner, tally } = this;
    let hasBegun = false;
    for (let line = text.startsWith(BOM) ? 1 : 0; line < text.length && !tally.isPastLimit;) {
      const isMarker = DOCUMENT_MARKER.test(text.slice(line, line + 4));
      if (isMarker && hasBegun) break;
      scanner.at = isMarker ? line + 3 : line;
      scanner.at += indentAt(text, scanner.at);
      const isEmpty = scanner.sees(NOTHING) || scanner.sees(NO_NODE);
      hasBegun ||= !isEmpty;
      line = isEmpty ? nextLineStart(text, line) : this.line(line);
    }
    return { extent: tally, lastToken: scanner.lastToken };
  }

  /** Skims a line, with the lines that its value runs over. Gives the start of the next. */
  private line(start: number): number {
    const { scanner, tally } = this;
    while (scanner.sees(INDICATOR)) {
      const column = scanner.at - start;
      this.enter(scanner.take(scanner.at + 1) === '-' ? column + 0.5 : column);
      if (tally.isPastLimit) return start;
      scanner.skipBlanks();
    }
    if (this.seesKey()) {
      this.enter(scanner.at - start);
      this.properties();
      if (scanner.next === '*') tally.alias(scanner.takeName());
      else tally.scalar(scanner.takeScalar(PLAIN_END));
      if (tally.isPastLimit) return start;
      scanner.skip(COLON);
      scanner.skipBlanks();
    }
    this.properties();
    if (scanner.sees(NOTHING)) return nextLineStart(this.text, scanner.at);
    const end = this.endOfValue();
    if (scanner.next === '*') tally.alias(scanner.takeName());
    else if (scanner.next === '[' || scanner.next === '{') new FlowSkimmer(scanner, tally).read(end);
    else tally.scalar(scanner.take(end));
    return end;
  }

  private enter(column: number): void {
    const { columns, tally } = this;
    const innermost = (): number => columns.at(-1) ?? -1;
    if (innermost() < column) {
      columns.push(column);
      tally.open();
    } else {
      for (; innermost() > column; columns.pop()) tally.close();
      tally.skip();
    }
  }

  private properties(): void {
    const { scanner, tally } = this;
    for (let sign = scanner.next; sign === '&' || sign === '!'; sign = scanner.next) {
      const name = scanner.takeName();
      if (sign === '&') tally.name(name);
      scanner.skipBlanks();
    }
  }

  private seesKey(): boolean {
    const ahead = new Scanner(this.text);
    ahead.at = this.scanner.at;
    while (ahead.next === '&' || ahead.next === '!') {
      ahead.takeName();
      ahead.skipBlanks();
    }
    if (ahead.sees(NO_KEY)) return false;
    ahead.takeScalar(PLAIN_END);
    return ahead.sees(COLON);
  }

  /** A value of any style ends before the first line that is indented no more than its collection. */
  private endOfValue(): number {
    const { text } = this;
    const column = this.columns.at(-1) ?? -1;
    let line = nextLineStart(text, this.scanner.at);
    for (; line < text.length; line = nextLineStart(text, line)) {
      const indent = indentAt(text, line);
      if (indent <= column && !'\r\n#'.includes(text.charAt(line + indent))) break;
    }
    return line;
  }
}
