import type { List } from '../tree';
import type { ListItem } from './list-item';
import type { ListIndents } from './outline';

/** A block list whose items are parsed alone. The frame holds a one-item stand-in for it. */
export class SplitList {
  items: readonly ListItem[] = [];
  /** Absolute. */
  end = 0;

  constructor(
    readonly node: List,
    readonly indents: ListIndents,
    /** The stand-in's place in the frame's text. */
    readonly standIn: { readonly dash: number; readonly end: number },
    readonly depth: number,
    /** An alias elsewhere may stand for the list, so a change to it reaches further. */
    readonly anchored: boolean,
  ) {}

  get start(): number {
    return this.items[0]?.offset ?? this.end;
  }

  /** Makes these the list's items, laid end to end from `start`. */
  hold(items: readonly ListItem[], start: number): void {
    this.items = items;
    this.node.elements = items.map(({ element }, index) => {
      element.parent = this.node;
      element.index = index;
      return element;
    });
    this.moveTo(start);
  }

  moveTo(start: number): void {
    let offset = start;
    for (const item of this.items) {
      item.offset = offset;
      offset += item.text.length;
    }
    this.end = offset;
  }
}
