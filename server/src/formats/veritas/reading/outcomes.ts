/** What `and` or `or` can give, from what each of its parts can. */
export function joinOutcomes(operator: 'and' | 'or', parts: readonly (readonly boolean[])[]): boolean[] {
  const decisive = operator === 'or';
  return [
    ...(parts.some((part) => part.includes(decisive)) ? [decisive] : []),
    ...(parts.every((part) => part.includes(!decisive)) ? [!decisive] : []),
  ];
}
