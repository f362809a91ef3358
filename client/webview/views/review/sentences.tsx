import type { ComponentChildren, JSX } from 'preact';

const MOST_ITEMS = 200;

/** A sentence whose quotations are set as code. All of it stays text. */
export function Sentence({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? <code>{piece}</code> : piece))}</>;
}

interface ListProps<Item> {
  readonly items: readonly Item[];
  readonly show: (item: Item) => ComponentChildren;
}

export function List<Item>({ items, show }: ListProps<Item>): JSX.Element {
  return (
    <ul class="review-list">
      {items.slice(0, MOST_ITEMS).map((item) => (
        <li>{show(item)}</li>
      ))}
      {items.length > MOST_ITEMS && <li>And {items.length - MOST_ITEMS} more, which “flowvet review” lists.</li>}
    </ul>
  );
}
