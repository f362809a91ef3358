import { groupBy } from '../../base/lists';
import type { List, Source } from '../tree';
import type { AnchorLookup } from './anchors';
import { ListItem } from './list-item';
import type { ListOutline } from './outline';

/** Hands out list items, reusing those of the previous version whose text is unchanged. */
export class ItemPool {
  /** How much text had to be parsed. */
  parsedCharacters = 0;
  private readonly spare: ReadonlyMap<string, ListItem[]>;

  constructor(
    private readonly source: Source,
    previous: readonly ListItem[],
  ) {
    this.spare = groupBy(previous, ({ text }) => text);
  }

  take(outline: ListOutline, index: number, list: List, anchors: AnchorLookup): ListItem {
    const text = this.source.text.slice(outline.starts[index], outline.starts[index + 1] ?? outline.end);
    const reused = this.spare.size > 0 ? this.spare.get(text)?.pop() : undefined;
    if (reused?.holdsAmong(anchors)) return reused;
    this.parsedCharacters += text.length;
    return new ListItem(this.source, text, list, anchors);
  }
}
