import { useEffect, useState } from "preact/hooks";
import { isSuperseded } from "../engine/client.ts";
import { describeFailure } from "../engine/failures.ts";

/** Asks again whenever an input changes. The old value stays, marked as pending, until the new one comes. */
export function useAsync<T>(ask: () => Promise<T>, inputs: unknown[]): { value?: T; problem?: string; pending: boolean } {
  const [result, setResult] = useState<{ value?: T; problem?: string; inputs?: unknown[] }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setResult({ value, inputs }),
      (error: unknown) => wanted && !isSuperseded(error) && setResult({ problem: describeFailure(error), inputs }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return { ...result, pending: !result.inputs?.every((input, index) => input === inputs[index]) };
}
