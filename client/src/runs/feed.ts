import { type Disposable, EventEmitter } from 'vscode';

/** A value that is read again and again, each read after the last has ended. */
export class Feed<T> implements Disposable {
  private readonly changes = new EventEmitter<T>();
  readonly onDidChange = this.changes.event;

  private timer: NodeJS.Timeout | undefined;
  private reading: Promise<void> = Promise.resolve();
  private isDisposed = false;

  constructor(
    public value: T,
    /** Is given the last value, and must not reject. */
    private readonly read: (last: T) => Promise<T>,
    /** How long until the next read, or `undefined` for none. */
    private readonly delayMs: (value: T) => number | undefined,
  ) {}

  /** Reads now, and goes on from there. */
  refresh(): Promise<void> {
    this.reading = this.reading.then(() => this.readOnce());
    return this.reading;
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.changes.dispose();
  }

  private async readOnce(): Promise<void> {
    clearTimeout(this.timer);
    const value = await this.read(this.value);
    if (this.isDisposed) return;
    if (JSON.stringify(value) !== JSON.stringify(this.value)) {
      this.value = value;
      this.changes.fire(value);
    }
    const delay = this.delayMs(value);
    if (delay !== undefined) this.timer = setTimeout(() => void this.refresh(), delay);
  }
}
