import { useEffect, useState } from "preact/hooks";
import { isSuperseded } from "../engine/client.ts";
import { describeFailure } from "../engine/failures.ts";

/** The answer to earlier inputs stays this long, so that a quick successor does not make the view blink. */
const lingerMilliseconds = 200;

interface Result<T> {
  value?: T;
  problem?: string;
}

/** Asks again whenever an input changes. While `pending`, a value is the one for earlier inputs, and soon goes. */
export function useAsync<T>(ask: () => Promise<T>, inputs: unknown[]): Result<T> & { pending: boolean; retry(): void } {
  const [result, setResult] = useState<Result<T> & { inputs?: unknown[] }>({});
  const [attempt, setAttempt] = useState(0);
  const asked = [...inputs, attempt];
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setResult({ value, inputs: asked }),
      (error: unknown) => wanted && !isSuperseded(error) && setResult({ problem: describeFailure(error), inputs: asked }),
    );
    return () => {
      wanted = false;
    };
  }, asked);
  const pending = !result.inputs?.every((input, index) => input === asked[index]);
  useEffect(() => {
    if (!pending || !result.inputs) return undefined;
    const timer = setTimeout(() => setResult((newest) => (newest === result ? {} : newest)), lingerMilliseconds);
    return () => clearTimeout(timer);
  }, [pending, result]);
  return { value: result.value, problem: result.problem, pending, retry: () => setAttempt(attempt + 1) };
}
