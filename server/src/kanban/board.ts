import { isOpen, type RunView } from '../formats/veritas/runner/run-view';
import type { Kanban } from './client';

/** Beyond these, only unfinished runs are kept. The server has no paging, and may hold thousands. */
const NEWEST = 100;
/** With a refresh every five seconds, this and the workflows behind it stay inside 300 reads a minute. */
export const READS_PER_REFRESH = 8;

/** A server's runs for a view that refreshes. The list lacks steps, so each refresh reads a few runs in full. */
export class Board {
  /** The run that was read longest ago comes first. */
  private readonly known = new Map<string, RunView>();

  constructor(readonly kanban: Kanban) {}

  async refresh(): Promise<RunView[]> {
    const summaries = (await this.kanban.list()).filter((summary, index) => index < NEWEST || isOpen(summary));
    const statuses = new Map(summaries.map(({ id, status }) => [id, status]));
    for (const { id, status } of this.known.values()) if (statuses.get(id) !== status) this.known.delete(id);

    const unread = summaries.filter(({ id }) => !this.known.has(id));
    const due = [...unread.filter(isOpen), ...unread, ...[...this.known.values()].filter(isOpen)];
    for (const id of [...new Set(due.map((run) => run.id))].slice(0, READS_PER_REFRESH)) {
      // One run that cannot be read is listed without its steps, and does not hide the rest.
      const run = await this.kanban.show(id).catch(() => undefined);
      this.known.delete(id);
      if (run) this.known.set(id, run);
    }
    return summaries.map((summary) => this.known.get(summary.id) ?? { ...summary, steps: [], actions: [] });
  }
}
