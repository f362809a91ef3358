/** The wait that a `Retry-After` header asks for, in seconds or as a date. `undefined` when it asks for none. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  const asked = header ?? '';
  const askedMs = /^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return Number.isNaN(askedMs) ? undefined : Math.max(0, askedMs);
}
