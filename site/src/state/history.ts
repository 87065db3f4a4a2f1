import { signal } from "@preact/signals";

const maxSteps = 300;

/** The states that Undo and Redo lead to. Whoever owns it holds the present one. */
export class History<State> {
  readonly past = signal<State[]>([]);
  readonly future = signal<State[]>([]);
  private begun = new WeakSet<object>();

  /** Notes that `present` is about to be changed. Only the first change of a `step` adds a state to go back to. */
  record(present: State, step: object): void {
    if (!this.begun.has(step)) this.past.value = [...this.past.peek(), present].slice(-maxSteps);
    this.begun.add(step);
    if (this.future.peek().length > 0) this.future.value = [];
  }

  /** Exchanges `present` for the nearest state on one side, if there is one. */
  travel(side: "past" | "future", present: State): State | undefined {
    const [from, to] = side === "past" ? [this.past, this.future] : [this.future, this.past];
    const reached = from.peek().at(-1);
    if (reached === undefined) return undefined;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), present];
    this.begun = new WeakSet();
    return reached;
  }

  clear(): void {
    this.past.value = [];
    this.future.value = [];
    this.begun = new WeakSet();
  }
}
