// Makes up records in the likeness of one that a stream can already read. It varies the record's text in place,
// so it needs to know nothing of the format.

export interface Variety {
  /** How many different keys there are. */
  keys: number;
  /** How many seconds a record's time may lag. */
  disorder: number;
}

const keyNames = ["mia", "leo", "ana", "kai", "zoe", "ben", "ida", "max"];
const token = /\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d:\d\d[\d.]*Z?)?|\d+[/.]\d+[/.]\d+|[\p{L}\d_.]+(?:"\s*:)?/gu;
const dateTime = /^\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d/;
const number = /^\d+(\.\d+)?$/;
const word = /^(?!(true|false|null)$)\p{L}[^"]*$/u;

function moveDateTime(text: string, separator: string, seconds: number): string {
  const moved = new Date(Date.parse(`${text.slice(0, 19).replace(" ", "T")}Z`) + seconds * 1000);
  return Number.isNaN(moved.getTime()) ? text : moved.toISOString().slice(0, 19).replace("T", separator) + text.slice(19);
}

/**
 * Returns a maker of records like `template`, whose event time is `timestamp`. The first word is taken for the key,
 * times move on by a second for each record, after `elapsed` seconds, and other numbers vary.
 */
export function lookalikes(template: string, timestamp: number | undefined, elapsed = 0): (variety: Variety) => string {
  const below = (bound: number) => Math.floor(Math.random() * bound);

  return ({ keys, disorder }) => {
    const seconds = ++elapsed - below(disorder + 1);
    let key: number | undefined;
    return template.replace(token, (text) => {
      const separator = dateTime.exec(text)?.[1];
      if (separator) return moveDateTime(text, separator, seconds);
      if (key === undefined && word.test(text)) {
        key = below(keys);
        return keyNames[key] ?? `key${key + 1}`;
      }
      if (!number.test(text)) return text;
      const amount = Number(text);
      if (amount === timestamp || amount > 1e11) return String(amount + seconds * 1000);
      if (amount * 1000 === timestamp || amount > 1e9) return String(amount + seconds);
      return text.includes(".") ? (Math.random() * 2 * (amount || 1)).toFixed(1) : String(1 + below(Math.max(9, amount)));
    });
  };
}
