interface Mapped<Item, Result> {
  items: readonly Item[];
  results: readonly Result[];
}

/**
 * Maps lists whose items never change. A list that is an edit of an earlier one takes that one's results, and its
 * items are not read: in a large file, fetching each from memory costs far more than what `make` does with it.
 */
export function remembering<Item extends object, Result>(
  make: (item: Item) => Result,
): (items: readonly Item[]) => readonly Result[] {
  // An edit leaves one end of a list as it was, and the memory goes when the items do.
  const byEnd = new WeakMap<Item, Mapped<Item, Result>>();
  return (items) => {
    const [first, last] = [items[0], items.at(-1)];
    if (!first || !last) return [];
    const mapped = byEnd.get(first) ?? byEnd.get(last) ?? { items: [], results: [] };
    const { items: before, results: known } = mapped;
    const shift = before.length - items.length;
    mapped.results = items.map((item, index) => {
      if (before[index] === item) return known[index] as Result;
      return index + shift >= 0 && before[index + shift] === item ? (known[index + shift] as Result) : make(item);
    });
    mapped.items = items.slice();
    byEnd.set(first, mapped).set(last, mapped);
    return mapped.results;
  };
}

/** Filters such lists in the same way. */
export function rememberingFilter<Item extends object>(
  test: (item: Item) => unknown,
): <Kind extends Item>(items: readonly Kind[]) => Kind[] {
  const verdictsOn = remembering((item: Item) => Boolean(test(item)));
  return (items) => {
    const verdicts = verdictsOn(items);
    return verdicts.includes(true) ? items.filter((_, index) => verdicts[index]) : [];
  };
}
