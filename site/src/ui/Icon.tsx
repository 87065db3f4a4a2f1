const paths = {
  add: "M8 3v10M3 8h10",
  arrow: "M3 8h10M9 4l4 4-4 4",
  back: "M12 3.5v9L6 8zM4 3.5v9",
  book: "M8 4.5C6.5 3.2 4.5 3 2 3v9.5c2.5 0 4.5.2 6 1.3 1.5-1.1 3.5-1.3 6-1.3V3c-2.5 0-4.5.2-6 1.5zv9",
  check: "M3 8.5l3.2 3.2L13 4.5",
  clock: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3l2 1.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  download: "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
  drafts: "M2 4h4l1.5 1.5H14V13H2z",
  error: "M8 2a6 6 0 100 12A6 6 0 008 2zM6 6l4 4M10 6l-4 4",
  external: "M9 3h4v4M13 3L7.5 8.5M11.5 10v3H3V4.5h3",
  fix: "M2.5 13.5l7-7M11.5 2v2M11.5 7v1.5M14.5 5h-1.5M8 3l1 1M13.5 7.5l.5.5",
  forward: "M4 3.5v9L10 8zM12 3.5v9",
  gallery: "M2.5 2.5h4.5V7H2.5zM9 2.5h4.5V7H9zM2.5 9H7v4.5H2.5zM9 9h4.5v4.5H9z",
  info: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5.2v.1",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l8 5-8 5z",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  rename: "M3 13l.6-3L11 2.6 13.4 5 6 12.4zM9.5 4.1l2.4 2.4",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3",
  share: "M6.8 9.2l2.4-2.4M7.5 4.5l1-1a2.8 2.8 0 014 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 01-4-4l1-1",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zv12M9.2 2.6v10.8M10.4 3v10M11.6 3.8v8.4M12.8 5v6",
  trash: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H7",
  upload: "M8 11V3M4.5 6L8 2.5 11.5 6M3 13.5h10",
  warning: "M8 2.5l6 10.5H2zM8 6.5v3M8 11.3v.1",
};

export type IconName = keyof typeof paths;

/** A decorative icon: whatever holds it carries the label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
