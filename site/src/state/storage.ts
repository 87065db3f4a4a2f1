// Web storage that never throws: it may be full, or forbidden in a private window or a third-party frame.

class SafeStorage {
  constructor(private readonly open: () => Storage) {}

  read(key: string): string | undefined {
    try {
      return this.open().getItem(`tableplay.${key}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Stores a value, or removes the key if there is none. Reports whether it worked. */
  write(key: string, value: string | undefined): boolean {
    try {
      if (value === undefined) this.open().removeItem(`tableplay.${key}`);
      else this.open().setItem(`tableplay.${key}`, value);
      return true;
    } catch {
      return false;
    }
  }

  keys(prefix: string): string[] {
    try {
      return Object.keys(this.open())
        .filter((key) => key.startsWith(`tableplay.${prefix}`))
        .map((key) => key.slice("tableplay.".length));
    } catch {
      return [];
    }
  }
}

/** Outlives the tab. */
export const lasting = new SafeStorage(() => localStorage);

/** Outlives a reload of this tab. */
export const perTab = new SafeStorage(() => sessionStorage);
