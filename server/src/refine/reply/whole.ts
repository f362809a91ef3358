import { framesOf, idsOf, isItemList, itemListsOf, startsWith, valueAt } from '../places';

/** Whether a reply is the whole workflow, so that what it leaves out is deleted. In doubt it is not. */
export function isWhole(workflow: unknown, reply: unknown, sawEverything: boolean): boolean {
  const lists = itemListsOf(workflow);
  // The keys on the way to the nodes, and beside them.
  const frame = framesOf(workflow)
    .filter(({ path }) => path.length === 0 || lists.some((list) => startsWith(list.path, path)))
    .flatMap(({ path, value }) => Object.keys(value).map((key) => [...path, key]));
  const kept = frame.filter((path) => valueAt(reply, path) !== undefined);
  if (lists.length === 0) return itemListsOf(reply).length > 0;
  if (kept.length * 2 <= frame.length || !lists.some(({ path }) => isItemList(valueAt(reply, path)))) return false;

  const hasSettings = kept.some((path) => typeof valueAt(reply, path) !== 'object');
  if (sawEverything && hasSettings && kept.length === frame.length) return true;
  const [before, after] = [idsOf(workflow), new Set(idsOf(reply))];
  return before.filter((id) => after.has(id)).length > before.length * (sawEverything ? 0.5 : 0.9);
}
