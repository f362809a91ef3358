import type { ComponentChildren, JSX } from 'preact';

const MOST_ITEMS = 200;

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
