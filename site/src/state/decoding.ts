// Turns a file into text. Where it is not UTF-8 and has no byte order mark, the user names its encoding.
import { signal } from "@preact/signals";
import { decode, markedEncoding } from "../encoding.ts";

export interface Decoded {
  text: string;
  encoding: string;
}

export interface EncodingQuestion {
  fileName: string;
  bytes: Uint8Array;
  /** The encoding that the file was read in before, if the user asked to change it. */
  current?: string;
  answer(decoded?: Decoded): void;
}

/** The files that wait for their encoding. Several can be dropped at once. */
export const encodingQuestions = signal<EncodingQuestion[]>([]);

/** Gives nothing if the user cancels. With `current`, the user is asked even though the file can be read. */
export function decodeFile(fileName: string, bytes: Uint8Array, current?: string): Promise<Decoded | undefined> {
  const encoding = markedEncoding(bytes) ?? "utf-8";
  const text = current ? undefined : decode(bytes, encoding);
  if (text !== undefined) return Promise.resolve({ text, encoding });
  return new Promise((resolve) => {
    const question: EncodingQuestion = {
      fileName,
      bytes,
      current,
      answer(decoded) {
        encodingQuestions.value = encodingQuestions.value.filter((other) => other !== question);
        resolve(decoded);
      },
    };
    encodingQuestions.value = [...encodingQuestions.value, question];
  });
}

export async function readText(file: File): Promise<string | undefined> {
  return (await decodeFile(file.name, new Uint8Array(await file.arrayBuffer())))?.text;
}
